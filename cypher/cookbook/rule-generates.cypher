// Which pairs do a pattern's rules generate, through which term, and are they known?
// After: kg rules RELATION
// $relation, $pattern
MATCH (x:Term)-[p:PREMISE {relation: $relation}]->(y:Term)
MATCH (r:Rule) WHERE r.kg_key = p.rule AND r.pattern = $pattern
MATCH (y)-[b:BRIDGE {relation: $relation}]->(z:Term)
WHERE b.type = p.type AND coalesce(p.meaning - b.meaning, 0) = 0 AND x.kg_key <> z.kg_key
WITH DISTINCT p.type AS type, r.x_slot AS x_slot, y.kg_key AS bridge,
     CASE p.type WHEN 1 THEN x.kg_key ELSE z.kg_key END AS head,
     CASE p.type WHEN 1 THEN z.kg_key ELSE x.kg_key END AS tail
RETURN head AS x, tail AS y, bridge, type, x_slot,
       EXISTS { MATCH (:Term {kg_key: head})-[:SEED {relation: $relation}]->(:Term {kg_key: tail}) } AS known
ORDER BY known, x, y, type, x_slot, bridge
