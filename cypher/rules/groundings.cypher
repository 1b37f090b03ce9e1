// What the Markov logic network learns from: by how many bridges each stored rule of $relation
// generates each pair.  $forms, $classed, $by_hypernym, $any_sense
MATCH (x:Term)-[m:MENTION]-(y:Term)
WHERE x.kg_key IS NOT NULL AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH x, y, m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot,
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS meaning
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH x, y, pattern, x_slot, meaning,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class
MATCH (r:Rule {relation: $relation})
WHERE r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
  AND r.kg_key IS NOT NULL
WITH r.kg_key AS rule, r.type AS type, x.kg_key AS x, y, meaning
MATCH (y)-[s:SEED {relation: $relation}]-(z:Term)
WHERE (s.first = y.kg_key) = (type = 1) AND s.excluded IS NULL AND z.kg_key <> x
  AND ($any_sense OR coalesce(meaning -
       CASE type WHEN 1 THEN s.first_meaning ELSE s.second_meaning END, 0) = 0)
WITH DISTINCT rule, y.kg_key AS bridge,
     CASE type WHEN 1 THEN x ELSE z.kg_key END AS head,
     CASE type WHEN 1 THEN z.kg_key ELSE x END AS tail
RETURN rule, head AS x, tail AS y, count(*) AS bridges
