"""The questions that commands ask."""
