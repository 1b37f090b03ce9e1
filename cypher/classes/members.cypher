// Each term's clusters.
MATCH (t:Term)-[:IN_CLASS]->(c:Class)
WHERE t.kg_key IS NOT NULL AND c.synset IS NULL
RETURN t.kg_key AS term, c.number AS number
