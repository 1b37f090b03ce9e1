"""What the names of a schema mean, and which columns of two schemas match."""
