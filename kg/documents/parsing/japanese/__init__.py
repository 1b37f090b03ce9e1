"""The Japanese front end: Sudachi's words, joined into bunsetsu and case frames by rule."""

from kg.documents.parsing.japanese.language import Japanese

__all__ = ["Japanese"]
