"""A report on causes, effects and remedies, as one file for people who do not use kg."""
