// All that the rules of $relation can use: its seeds, and the mentions of their terms.
MATCH (x:Term)-[s:SEED {relation: $relation}]->(y:Term)
WHERE x.kg_key IS NOT NULL AND s.excluded IS NULL
RETURN x.kg_key AS x, y.kg_key AS y, '' AS pattern, s.score AS score
UNION ALL
MATCH (y:Term)-[s:SEED {relation: $relation}]-(:Term)
WHERE y.kg_key IS NOT NULL AND s.excluded IS NULL
WITH DISTINCT y
MATCH (y)-[m:MENTION]-(x:Term)
WHERE m.excluded IS NULL AND x.kg_key <> y.kg_key
RETURN x.kg_key AS x, y.kg_key AS y, m.pattern AS pattern, m.score AS score
