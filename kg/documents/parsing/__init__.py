"""From a sentence to its phrases and their links, in English and Japanese."""
