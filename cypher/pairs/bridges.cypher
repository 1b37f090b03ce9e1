// The terms of the usable seeds of $relations.
MATCH (t:Term)-[s:SEED]-(:Term)
WHERE t.kg_key IS NOT NULL AND s.relation IN $relations AND s.excluded IS NULL
RETURN DISTINCT t.kg_key AS term, 1.0 AS weight
