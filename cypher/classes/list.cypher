// The word classes, named by their most typical terms or by their hypernym.
MATCH (c:Class)
WHERE c.kg_key IS NOT NULL
RETURN c.number AS number, c.name AS name, c.synset IS NOT NULL AS by_hypernym
ORDER BY number
