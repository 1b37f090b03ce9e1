"""A learned reader, which finds the words of each cause and effect in a parsed sentence.

The lower layers of a small encoder are tuned to score every pair of words. `benchmarks.reader`
fits them.
"""
