"""Terms in the graph: their names, their weights and their pairs."""
