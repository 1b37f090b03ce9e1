"""Lexicons and models, fetched when they are first needed and checked against pinned hashes."""
