// |G(r)| for each stored rule of $relations: the distinct pairs that it generates.
// Unless $whole, only the pairs that start from $low to $high count. $patterns are those of the
// rules, which narrow the search unless they are $many_patterns.
// $forms, $classed, $by_hypernym, $any_sense
MATCH (x:Term)-[m:MENTION]-(y:Term)
WHERE x.kg_key IS NOT NULL AND ($many_patterns OR m.pattern IN $patterns)
  AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH x, y, m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot,
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS meaning
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH x, y, pattern, x_slot, meaning,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class
MATCH (r:Rule)
WHERE r.relation IN $relations
  AND r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
  AND r.kg_key IS NOT NULL
WITH id(r) AS rule, r.relation AS relation, r.type AS type, x.kg_key AS term, y.kg_key AS bridge, meaning
MATCH (y:Term {kg_key: bridge})-[s:SEED]-(z:Term)
WHERE s.relation IN $relations AND s.relation = relation
  AND (s.first = bridge) = (type = 1) AND s.excluded IS NULL
  AND ($any_sense OR coalesce(meaning -
       CASE type WHEN 1 THEN s.first_meaning ELSE s.second_meaning END, 0) = 0)
  AND ($whole OR (CASE type WHEN 1 THEN term ELSE z.kg_key END >= $low
                  AND CASE type WHEN 1 THEN term ELSE z.kg_key END <= $high))
WITH DISTINCT rule, term, id(z) AS other
WITH rule, count(*) AS generated
MATCH (counted:Rule)
WHERE id(counted) = rule
RETURN counted.kg_key AS key, generated
