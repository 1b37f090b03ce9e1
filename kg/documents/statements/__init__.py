"""From documents to the mentions and seeds that they state."""
