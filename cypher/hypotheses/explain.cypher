// The rules and bridging terms that generate the pair ($x, $y).
// With $any_sense, also those where the bridging term changes its meaning.
// kg query --file cypher/hypotheses/explain.cypher --param relation=prevention
//   --param x=milk --param y=fracture --param any_sense=false
MATCH (x:Term)-[p:PREMISE {relation: $relation}]->(y:Term)-[b:BRIDGE {relation: $relation}]->(z:Term)
WHERE x.kg_key IN [$x, $y] AND z.kg_key IN [$x, $y] AND p.type = b.type
  AND x.kg_key = CASE p.type WHEN 1 THEN $x ELSE $y END
  AND z.kg_key = CASE p.type WHEN 1 THEN $y ELSE $x END
  AND ($any_sense OR coalesce(p.meaning - b.meaning, 0) = 0)
WITH p.rule AS rule, y.kg_key AS bridge, p.score * b.score * coalesce(y.weight, 1.0) AS weight
MATCH (r:Rule {kg_key: rule})
RETURN r.pattern AS pattern, r.type AS type, r.x_slot AS x_slot, round(r.score, 9) AS score, bridge,
       r.x_class AS x_class, r.y_class AS y_class, max(r.score * weight) AS strength
