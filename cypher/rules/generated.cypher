// |G(r)| for each stored rule of $relations: the distinct pairs that it generates.
// Unless $whole, only the pairs of a Z from $z_low to $z_high count. $patterns are those of the
// rules, which narrow the search unless they are $many_patterns.
// A bridge's Xs are collected, so that its seeds are walked once for all of them.
// $forms, $classed, $by_hypernym, $any_sense
MATCH (y:Term)-[s:SEED]-(:Term)
WHERE y.kg_key IS NOT NULL AND s.relation IN $relations AND s.excluded IS NULL
WITH DISTINCT y
MATCH (y)-[m:MENTION]-(x:Term)
WHERE ($many_patterns OR m.pattern IN $patterns)
  AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH x, y, m.pattern AS pattern, CASE m.first WHEN y.kg_key THEN 2 ELSE 1 END AS x_slot,
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS meaning
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH x, y, pattern, x_slot, meaning,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class
MATCH (r:Rule)
WHERE r.relation IN $relations
  AND r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
  AND r.kg_key IS NOT NULL
WITH id(r) AS rule, r.relation AS relation, r.type AS type, y.kg_key AS bridge, meaning, collect(id(x)) AS terms
MATCH (y:Term {kg_key: bridge})-[s:SEED]-(z:Term)
WHERE s.relation IN $relations AND s.relation = relation
  AND (s.first = bridge) = (type = 1) AND s.excluded IS NULL
  AND ($any_sense OR coalesce(meaning -
       CASE type WHEN 1 THEN s.first_meaning ELSE s.second_meaning END, 0) = 0)
  AND ($whole OR (z.kg_key >= $z_low AND z.kg_key <= $z_high))
UNWIND terms AS term
WITH DISTINCT rule, term, id(z) AS other
WITH rule, count(*) AS generated
MATCH (counted:Rule)
WHERE id(counted) = rule
RETURN counted.kg_key AS key, generated
