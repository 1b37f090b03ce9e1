"""What documents state, and what follows from it."""
