"""Results as listings, files and plots."""
