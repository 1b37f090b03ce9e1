// The terms that have a mention in common, in its order.
MATCH (a:Term)-[:MENTION]->(b:Term)
WHERE a.kg_key IS NOT NULL
RETURN DISTINCT a.kg_key AS x, b.kg_key AS y
