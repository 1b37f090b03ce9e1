// The $top best pairs, in any order; those that are seeds are then left out.
// A pair scores the sum over the rules that generate it: each once, or if $counted once for each
// bridging term. Type 1 gives (X, Z), and type 2 gives (Z, X).
// Unless $whole, only the heads from $slice.first to $slice.last count.
// kg query --file cypher/hypotheses/generate.cypher --param 'relations=["prevention"]'
//   --param top=100 --param counted=false --param whole=true --param slice={}
MATCH (x:Term)-[p:PREMISE]->(y:Term) WHERE p.relation IN $relations
WITH p.rule AS key, y.kg_key AS bridge, p.meaning AS meaning, collect(x.kg_key) AS terms
MATCH (r:Rule {kg_key: key})
WITH id(r) AS rule, r.relation AS relation, r.type AS type, r.score AS r_score, bridge, meaning, terms
MATCH (:Term {kg_key: bridge})-[b:BRIDGE]->(z:Term)
WHERE b.relation IN $relations AND b.relation = relation AND b.type = type
  AND coalesce(b.meaning - meaning, 0) = 0
WITH relation, type, rule, r_score, bridge, terms, z.kg_key AS other
UNWIND terms AS term
WITH relation, rule, r_score, CASE WHEN $counted THEN bridge ELSE '' END AS bridge,
     CASE type WHEN 1 THEN term ELSE other END AS head,
     CASE type WHEN 1 THEN other ELSE term END AS tail
WHERE head <> tail AND ($whole OR head >= $slice.first AND head <= $slice.last)
WITH DISTINCT relation, rule, r_score, bridge, head, tail
WITH relation, head, tail, sum(coalesce(r_score, 0.0)) AS total
WITH relation, head, tail, round(total, 9) AS score
ORDER BY score DESC, head, tail LIMIT $top
WITH relation, head, tail, score
WHERE NOT EXISTS { MATCH (:Term {kg_key: head})-[s:SEED]->(:Term {kg_key: tail})
                   WHERE s.relation IN $relations AND s.relation = relation }
WITH relation, head, tail, score,
     EXISTS { MATCH (:Term {kg_key: head})-[:MENTION]-(:Term {kg_key: tail}) } AS mentioned
RETURN relation, head AS x, tail AS y, score, CASE WHEN mentioned THEN 'S' ELSE 'NS' END AS implicit
