// How many seeds each rule of $relations regenerates, from mentions of $forms.
// Type 1: "X pattern Y" and seed(Y, Z) give (X, Z). Type 2: "X pattern Y" and seed(Z, Y) give (Z, X).
// Unless $whole, only those of a Z from $z_low to $z_high count.
// Unless $classed, both classes of a rule are 0, which stands for any term. Otherwise they are
// clusters, or hypernyms if $by_hypernym. Unless $any_sense, Y must not change its meaning.
// Support is a triangle: a mention, whose ends a and b both have a seed with Z. Each mention is taken
// once, from the end with fewer seeds, so a hub's are not walked again for each of its mentions.
MATCH (a:Term)-[s:SEED]-(:Term)
WHERE a.kg_key IS NOT NULL AND s.relation IN $relations AND s.excluded IS NULL
WITH DISTINCT a
WITH a, COUNT { MATCH (a)-[:SEED]-() } AS degree
MATCH (a)-[m:MENTION]-(b:Term)
WHERE coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH a, b, degree, m.pattern AS pattern, CASE m.first WHEN a.kg_key THEN 1 ELSE 2 END AS a_slot,
     m.first_meaning AS first, m.second_meaning AS second
WHERE COUNT { MATCH (b)-[:SEED]-() } >= degree + a_slot - 1
OPTIONAL MATCH (a)-[:IN_CLASS]->(ca:Class) WHERE $classed AND (ca.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (b)-[:IN_CLASS]->(cb:Class) WHERE $classed AND (cb.synset IS NOT NULL) = $by_hypernym
WITH a, id(b) AS b_id, pattern, a_slot, coalesce(ca.number, 0) AS a_class, coalesce(cb.number, 0) AS b_class,
     CASE a_slot WHEN 1 THEN first ELSE second END AS a_meaning,
     CASE a_slot WHEN 1 THEN second ELSE first END AS b_meaning
MATCH (a)-[s:SEED]-(z:Term)
WHERE s.relation IN $relations AND s.excluded IS NULL
  AND ($whole OR (z.kg_key >= $z_low AND z.kg_key <= $z_high))
WITH id(a) AS a_id, b_id, id(z) AS z_id, s.relation AS relation, pattern, a_slot, a_class, b_class, b_meaning,
     CASE s.first WHEN a.kg_key THEN 1 ELSE 2 END AS type,
     a_meaning - CASE s.first WHEN a.kg_key THEN s.first_meaning ELSE s.second_meaning END AS a_change
MATCH (b:Term)-[k:SEED]-(z:Term)
WHERE id(b) = b_id AND id(z) = z_id AND k.relation IN $relations AND k.relation = relation
  AND (k.first = b.kg_key) = (type = 1) AND k.excluded IS NULL
WITH relation, pattern, type, a_id, b_id, z_id, a_slot, a_class, b_class, a_change,
     b_meaning - CASE type WHEN 1 THEN k.first_meaning ELSE k.second_meaning END AS b_change
// Either end may be X.
UNWIND [1, 2] AS x_slot
WITH relation, pattern, type, x_slot, z_id, CASE x_slot WHEN a_slot THEN a_id ELSE b_id END AS x_id,
     CASE x_slot WHEN a_slot THEN a_class ELSE b_class END AS x_class,
     CASE x_slot WHEN a_slot THEN b_class ELSE a_class END AS y_class,
     CASE x_slot WHEN a_slot THEN b_change ELSE a_change END AS y_change
WHERE $any_sense OR coalesce(y_change, 0) = 0
WITH DISTINCT relation, pattern, type, x_slot, x_class, y_class, x_id, z_id
RETURN relation, pattern, type, x_slot, x_class, y_class, count(*) AS support
