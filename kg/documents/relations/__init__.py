"""Which pairs of a relation follow from mentions and seeds."""
