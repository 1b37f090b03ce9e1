// What could rest on the pair ($x, $y) of $relation, or be learned from it.
MATCH (:Term {kg_key: $x})-[:MENTION|OCCURRENCE|STATEMENT|SEED]-(:Term {kg_key: $y})
RETURN DISTINCT 'an edge' AS tie
UNION ALL
MATCH (c:Clue {relation: $relation})
WHERE c.kg_key IS NOT NULL AND coalesce(c.template, '') = ''
RETURN 'an example' AS tie
