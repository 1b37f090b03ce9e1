// Which pairs do a pattern's rules generate, through which term, and are they known?
// After: kg rules RELATION
// $relation, $pattern
MATCH (x:Term)-[m:MENTION {pattern: $pattern}]-(y:Term)
WHERE x.kg_key IS NOT NULL AND m.excluded IS NULL
WITH x, y, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class)
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class)
WITH x, y, x_slot, coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class
MATCH (r:Rule {relation: $relation, pattern: $pattern})
WHERE r.x_slot = x_slot AND r.x_class IN [0, x_class] AND r.y_class IN [0, y_class]
  AND r.kg_key IS NOT NULL
WITH r.type AS type, x_slot, x.kg_key AS mentioned, y
MATCH (y)-[s:SEED {relation: $relation}]-(z:Term)
WHERE (s.first = y.kg_key) = (type = 1) AND s.excluded IS NULL AND z.kg_key <> mentioned
WITH DISTINCT type, x_slot, y.kg_key AS bridge,
     CASE type WHEN 1 THEN mentioned ELSE z.kg_key END AS head,
     CASE type WHEN 1 THEN z.kg_key ELSE mentioned END AS tail
RETURN head AS x, tail AS y, bridge, type, x_slot,
       EXISTS { MATCH (:Term {kg_key: head})-[:SEED {relation: $relation}]->(:Term {kg_key: tail}) } AS known
ORDER BY known, x, y, type, x_slot, bridge
