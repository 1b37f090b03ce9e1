// An X with only one premise of a rule can repeat no pair, so its pairs are counted without being
// listed: a bridging term gives its Xs times its Zs. A rule's rows add up.
// Unless $whole, only the Zs from $slice.first to $slice.last count.
// kg query --file cypher/rules/generated_alone.cypher --param 'relations=["prevention"]'
//   --param whole=true --param slice={}
MATCH (:Term)-[p:PREMISE]->(y:Term)
WHERE p.relation IN $relations AND p.alone
WITH p.rule AS key, p.relation AS relation, p.type AS type, y.kg_key AS bridge,
     p.meaning AS meaning, count(*) AS xs
MATCH (:Term {kg_key: bridge})-[b:BRIDGE]->(z:Term)
WHERE b.relation IN $relations AND b.relation = relation AND b.type = type
  AND coalesce(b.meaning - meaning, 0) = 0 AND ($whole OR z.kg_key >= $slice.first AND z.kg_key <= $slice.last)
WITH DISTINCT key, bridge, meaning, xs, id(z) AS other
WITH key, xs, count(*) AS zs
RETURN key, xs * zs AS generated
