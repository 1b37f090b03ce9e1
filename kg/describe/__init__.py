"""A sentence for each table and column, which says only what the evidence does."""
