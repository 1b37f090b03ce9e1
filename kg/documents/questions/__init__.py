"""Answers to questions about one or two terms, from signed chains of statements."""
