"""The senses of words in running text."""
