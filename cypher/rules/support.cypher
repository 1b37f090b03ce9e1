// How many seeds each possible rule regenerates, from mentions of $forms.
// Unless $classed, a term's class is 0; else it is a cluster, or a hypernym if $by_hypernym.
// Support is a triangle: a mention, whose ends a and b both have a bridge to Z. Each mention is taken
// once, from the end with fewer bridges, so a hub's are not walked again for each of its mentions.
// Either end may be X. Unless $whole, only the Zs from $slice.first to $slice.last count.
// kg query --file cypher/rules/support.cypher --param 'relations=["prevention"]'
//   --param 'forms=["loaded", "path", "general"]' --param classed=false --param by_hypernym=false
//   --param whole=true --param slice={}
MATCH (a:Term)-[s:BRIDGE]->(:Term) WHERE s.relation IN $relations
WITH DISTINCT a
WITH a, COUNT { MATCH (a)-[:BRIDGE]->() } AS degree
MATCH (a)-[m:MENTION]-(b:Term) WHERE coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH a, b, degree, m.pattern AS pattern, CASE m.first WHEN a.kg_key THEN 1 ELSE 2 END AS a_slot,
     m.first_meaning AS first, m.second_meaning AS second
WHERE COUNT { MATCH (b)-[:BRIDGE]->() } >= degree + a_slot - 1
OPTIONAL MATCH (a)-[:IN_CLASS]->(ca:Class) WHERE $classed AND (ca.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (b)-[:IN_CLASS]->(cb:Class) WHERE $classed AND (cb.synset IS NOT NULL) = $by_hypernym
MATCH (a)-[s:BRIDGE]->(z:Term)
WHERE s.relation IN $relations AND ($whole OR z.kg_key >= $slice.first AND z.kg_key <= $slice.last)
// Only the id of a goes on, as the embedded engine can crash on a pattern with a triangle.
WITH b, z, id(a) AS a_id, id(b) AS b_id, id(z) AS z_id, pattern, a_slot, first, second,
     s.relation AS relation, s.type AS type, s.meaning AS a_meaning,
     coalesce(ca.number, 0) AS a_class, coalesce(cb.number, 0) AS b_class
MATCH (b)-[k:BRIDGE]->(z)
WHERE k.relation IN $relations AND k.relation = relation AND k.type = type
UNWIND [1, 2] AS x_slot
WITH relation, pattern, type, x_slot, z_id, CASE x_slot WHEN a_slot THEN a_id ELSE b_id END AS x_id,
     CASE x_slot WHEN a_slot THEN a_class ELSE b_class END AS x_class,
     CASE x_slot WHEN a_slot THEN b_class ELSE a_class END AS y_class,
     CASE x_slot WHEN a_slot THEN k.meaning ELSE a_meaning END AS in_seed,
     CASE x_slot WHEN 1 THEN second ELSE first END AS in_mention
WHERE coalesce(in_seed - in_mention, 0) = 0
WITH DISTINCT relation, pattern, type, x_slot, x_class, y_class, x_id, z_id
RETURN relation, pattern, type, x_slot, x_class, y_class, count(*) AS support
