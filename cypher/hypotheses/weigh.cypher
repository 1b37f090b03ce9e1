// The $top best pairs by the method `smoothed`, in any order; those that are seeds are then left out.
// With text, kg weighs each path of chains.cypher by a fitted model instead.
// A path weighs the product of its rule's, premise's and bridge's scores, and the trust in its
// bridging term. Each bridging term counts once, with its best path, and they add up.
// Unless $whole, only the heads from $slice.first to $slice.last count.
// kg query --file cypher/hypotheses/weigh.cypher --param 'relations=["prevention"]'
//   --param top=100 --param whole=true --param slice={}
MATCH (x:Term)-[p:PREMISE]->(y:Term) WHERE p.relation IN $relations AND p.trust IS NOT NULL
MATCH (r:Rule) WHERE r.kg_key = p.rule
WITH p.relation AS relation, p.type AS type, y.kg_key AS bridge, p.meaning AS meaning,
     x.kg_key AS term, max(r.score * (p.trust * p.score)) AS weight
WITH relation, type, bridge, meaning, collect({term: term, weight: weight}) AS premises
MATCH (y:Term {kg_key: bridge})-[b:BRIDGE]->(z:Term)
WHERE b.relation IN $relations AND b.relation = relation AND b.type = type
  AND coalesce(b.meaning - meaning, 0) = 0
UNWIND premises AS premise
WITH relation, id(y) AS y_id, premise.weight * b.score AS weight,
     CASE type WHEN 1 THEN premise.term ELSE z.kg_key END AS head,
     CASE type WHEN 1 THEN z.kg_key ELSE premise.term END AS tail
WHERE head <> tail AND ($whole OR head >= $slice.first AND head <= $slice.last)
WITH relation, head, tail, y_id, max(weight) AS weight
// Whole numbers add up exactly, in whatever order an engine takes them.
WITH relation, head, tail, sum(floor(1e9 * coalesce(weight, 0.0))) AS total
WITH relation, head, tail, round(total / 1e9, 9) AS score
ORDER BY score DESC, head, tail LIMIT $top
WITH relation, head, tail, score
WHERE NOT EXISTS { MATCH (:Term {kg_key: head})-[s:SEED]->(:Term {kg_key: tail})
                   WHERE s.relation IN $relations AND s.relation = relation }
WITH relation, head, tail, score,
     EXISTS { MATCH (:Term {kg_key: head})-[:MENTION]-(:Term {kg_key: tail}) } AS mentioned
RETURN relation, head AS x, tail AS y, score, CASE WHEN mentioned THEN 'S' ELSE 'NS' END AS implicit
