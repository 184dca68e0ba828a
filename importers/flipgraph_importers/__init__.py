"""Reads art into neutral sheets, and plans how they refresh a graph. Private."""
