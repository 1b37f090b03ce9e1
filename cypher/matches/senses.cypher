// How much of each synset a schema's columns hold.  $name $least
MATCH (c:`Column` {origin: $name})-[:HAS_TOKEN]->(:Token)-[e:CANDIDATE]->(y:Synset)
WHERE c.kg_key IS NOT NULL AND e.probability >= $least
RETURN c.kg_key AS key, y.id AS synset, e.probability AS probability
ORDER BY key, synset, probability, y.kg_key
