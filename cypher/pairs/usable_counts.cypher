// How many seeds of each of $relations rules may use.
MATCH (x:Term)-[s:SEED]->(y:Term)
WHERE x.kg_key IS NOT NULL AND s.relation IN $relations AND s.excluded IS NULL
WITH DISTINCT s.relation AS relation, x.kg_key AS head, y.kg_key AS tail
RETURN relation, count(*) AS seeds
