"""Which columns of two schemas correspond."""
