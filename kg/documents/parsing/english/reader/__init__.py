"""A learned reader, which finds the words of each cause and effect in a parsed sentence.

A small encoder is tuned to score every pair of words, and then cut down for speed.
`benchmarks.reader` fits it.
"""
