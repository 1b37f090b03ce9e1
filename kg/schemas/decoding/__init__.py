"""From a cryptic name to words: segmentation, abbreviations and romaji."""
