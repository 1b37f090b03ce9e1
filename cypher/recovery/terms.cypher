// What rules read of each term.
MATCH (t:Term)
WHERE t.kg_key IS NOT NULL
RETURN t.kg_key AS kg_key, t.frequency AS frequency, t.weight AS weight, t.spellings AS spellings,
       t.synset AS synset, t.probability AS probability
