"""The vocabulary of names, and the ways in which its words are spelt and shortened."""
