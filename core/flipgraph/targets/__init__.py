"""Ready-made targets. Each is a module of its own, so that a game loads only its own library."""
