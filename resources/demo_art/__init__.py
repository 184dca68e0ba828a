"""Draws the demo and the application icon. `python -m demo_art` writes them again."""
