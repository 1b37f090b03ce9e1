// The terms that stand in a mention, with their sense if a text gave them one.
MATCH (t:Term)
WHERE t.kg_key IS NOT NULL AND EXISTS { MATCH (t)-[:MENTION]-(:Term) }
RETURN t.kg_key AS name, t.synset AS synset
