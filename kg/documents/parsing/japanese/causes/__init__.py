"""What a sentence says about causes: cues join events, which are nouns or clauses."""
