// Mark $terms as no longer in the text.
UNWIND $terms AS name
MATCH (t:Term {kg_key: name})
SET t.frequency = NULL, t.weight = NULL, t.spellings = NULL, t.synset = NULL, t.probability = NULL
