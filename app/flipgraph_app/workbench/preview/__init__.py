"""The stage, its transport and its frame strip."""
