"""The evaluator and the player, on the standard library alone. Private: import from `flipgraph`."""
