// The terms of the text: in how many sentences, how much they say, other spellings, and the usual sense.
MATCH (t:Term)
WHERE t.kg_key IS NOT NULL AND t.frequency IS NOT NULL
RETURN t.kg_key AS name, t.frequency AS frequency, t.weight AS weight, t.spellings AS spellings,
       t.synset AS synset, t.probability AS probability
