// What the Markov logic network learns from: through how many bridging terms each rule generates
// each pair.
// kg query --file cypher/rules/groundings.cypher --param relation=prevention
MATCH (x:Term)-[p:PREMISE {relation: $relation}]->(y:Term)-[b:BRIDGE {relation: $relation}]->(z:Term)
WHERE p.type = b.type AND coalesce(p.meaning - b.meaning, 0) = 0 AND x.kg_key <> z.kg_key
WITH DISTINCT p.rule AS rule, y.kg_key AS bridge,
     CASE p.type WHEN 1 THEN x.kg_key ELSE z.kg_key END AS head,
     CASE p.type WHEN 1 THEN z.kg_key ELSE x.kg_key END AS tail
RETURN rule, head AS x, tail AS y, count(*) AS bridges
