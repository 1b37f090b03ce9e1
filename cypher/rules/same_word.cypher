// How many same-word pairs (X = Z) each rule generates, whatever its support.
// $relations, $forms, $classed, $by_hypernym, $any_sense
MATCH (x:Term)-[m:MENTION]-(y:Term)-[s:SEED]-(x)
WHERE y.kg_key IS NOT NULL AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
  AND s.relation IN $relations AND s.excluded IS NULL
WITH x, y, s.relation AS relation, m.pattern AS pattern,
     CASE s.first WHEN y.kg_key THEN 1 ELSE 2 END AS type, CASE m.first WHEN y.kg_key THEN 2 ELSE 1 END AS x_slot,
     CASE s.first WHEN y.kg_key THEN s.first_meaning ELSE s.second_meaning END -
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS y_change
WHERE $any_sense OR coalesce(y_change, 0) = 0
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT relation, pattern, type, x_slot, coalesce(cx.number, 0) AS x_class,
     coalesce(cy.number, 0) AS y_class, id(x) AS x_id
RETURN relation, pattern, type, x_slot, x_class, y_class, count(*) AS pairs
