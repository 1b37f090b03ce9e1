"""A schema's tokens as a problem for the disambiguator, and its answers."""
