"""What the rows of a table say about its columns. The rows themselves are never stored."""
