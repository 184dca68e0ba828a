"""The theme, and small widgets that several areas use."""
