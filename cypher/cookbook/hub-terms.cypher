// Which terms are in the most stated pairs of a relation? Vague ones are worth rejecting.
// After: kg load text PATH
// $relation, $top = 20
MATCH (t:Term)-[s:SEED {relation: $relation}]-(o:Term)
WHERE t.kg_key IS NOT NULL AND s.excluded IS NULL
RETURN t.name AS term, count(DISTINCT o.kg_key) AS partners
ORDER BY partners DESC, coalesce(term, '') LIMIT $top
