"""Foreign keys: those that a schema declares, and those that its names and values show."""
