// The distinct pairs that each rule generates from the Xs that have several of its premises.
// With those of generated_alone.cypher, they make |G(r)|.
// A bridging term's Xs are collected, so that its bridges are walked once for all of them.
// Unless $whole, only the Zs from $slice.first to $slice.last count.
// kg query --file cypher/rules/generated.cypher --param 'relations=["prevention"]'
//   --param whole=true --param slice={}
MATCH (x:Term)-[p:PREMISE]->(y:Term)
WHERE p.relation IN $relations AND NOT p.alone
WITH p.rule AS key, p.relation AS relation, p.type AS type, y.kg_key AS bridge,
     p.meaning AS meaning, collect(id(x)) AS terms
MATCH (r:Rule {kg_key: key})
WITH id(r) AS rule, relation, type, bridge, meaning, terms
MATCH (:Term {kg_key: bridge})-[b:BRIDGE]->(z:Term)
WHERE b.relation IN $relations AND b.relation = relation AND b.type = type
  AND coalesce(b.meaning - meaning, 0) = 0 AND ($whole OR z.kg_key >= $slice.first AND z.kg_key <= $slice.last)
WITH rule, terms, id(z) AS other
UNWIND terms AS term
WITH DISTINCT rule, term, other
WITH rule, count(*) AS generated
MATCH (r:Rule) WHERE id(r) = rule
RETURN r.kg_key AS key, generated
