"""The lists of clips, flows and sources."""
