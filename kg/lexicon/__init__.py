"""What is known of words: wordnets, dictionaries, vectors and encoders."""
