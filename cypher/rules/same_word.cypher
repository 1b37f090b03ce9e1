// How many same-word pairs (X = Z) each rule generates, whatever its support.
// $relations, $forms, $classed, $by_hypernym, $any_sense
MATCH (x:Term)-[m:MENTION]-(y:Term)-[s:SEED]->(x)
WHERE x.kg_key IS NOT NULL AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
  AND s.relation IN $relations AND s.excluded IS NULL
  AND ($any_sense OR coalesce(s.first_meaning -
       CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END, 0) = 0)
WITH s.relation AS relation, m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot, x, y
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT relation, pattern, x_slot, coalesce(cx.number, 0) AS x_class,
     coalesce(cy.number, 0) AS y_class, x
RETURN relation, pattern, 1 AS type, x_slot, x_class, y_class, count(*) AS pairs
UNION ALL
MATCH (x:Term)-[m:MENTION]-(y:Term)<-[s:SEED]-(x)
WHERE x.kg_key IS NOT NULL AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
  AND s.relation IN $relations AND s.excluded IS NULL
  AND ($any_sense OR coalesce(s.second_meaning -
       CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END, 0) = 0)
WITH s.relation AS relation, m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot, x, y
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT relation, pattern, x_slot, coalesce(cx.number, 0) AS x_class,
     coalesce(cy.number, 0) AS y_class, x
RETURN relation, pattern, 2 AS type, x_slot, x_class, y_class, count(*) AS pairs
