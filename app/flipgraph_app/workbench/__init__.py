"""The window: shared state, commands, and a folder for each area."""
