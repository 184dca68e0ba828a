"""Play Flipgraph animations."""
