// Each path from a head through a bridging term to a tail, unless that pair is a seed.
// Type 1 is a premise and then a seed, and the others a seed and then a premise.
// Unless $whole, only the heads from $slice.first to $slice.last count.
// kg query --file cypher/hypotheses/chains.cypher --param relation=prevention
//   --param whole=true --param slice={}
MATCH (x:Term)-[p:PREMISE {relation: $relation}]->(y:Term)
WITH p.rule AS rule, p.type AS type, y.kg_key AS bridge, p.meaning AS meaning,
     collect(x.kg_key) AS terms
MATCH (:Term {kg_key: bridge})-[b:BRIDGE {relation: $relation}]->(z:Term)
WHERE b.type = type AND coalesce(b.meaning - meaning, 0) = 0
UNWIND terms AS term
WITH DISTINCT rule, bridge, CASE type WHEN 1 THEN term ELSE z.kg_key END AS head,
     CASE type WHEN 1 THEN z.kg_key ELSE term END AS tail
WHERE head <> tail AND ($whole OR head >= $slice.first AND head <= $slice.last)
WITH rule, head, bridge, tail
WHERE NOT EXISTS { MATCH (:Term {kg_key: head})-[:SEED {relation: $relation}]->(:Term {kg_key: tail}) }
RETURN head AS x, bridge, tail AS y, rule
