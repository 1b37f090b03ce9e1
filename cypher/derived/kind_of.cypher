// Each term with each wider one.
MATCH (a:Term)-[:KIND_OF]->(b:Term)
WHERE a.kg_key IS NOT NULL
RETURN a.kg_key AS a, b.kg_key AS b
