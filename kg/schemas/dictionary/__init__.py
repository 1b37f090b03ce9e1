"""The data dictionary: each name in words, and the means to correct and export it."""
