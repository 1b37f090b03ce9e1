// The rules and bridging terms that generate the pair ($x, $y) of $relation.  $forms, $classed, $by_hypernym, $any_sense
MATCH (x:Term {kg_key: $x})-[m:MENTION]-(y:Term)-[s:SEED {relation: $relation}]->(:Term {kg_key: $y})
WHERE coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL AND s.excluded IS NULL
  AND ($any_sense OR coalesce(s.first_meaning -
       CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END, 0) = 0)
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH m.pattern AS pattern, CASE m.first WHEN $x THEN 1 ELSE 2 END AS x_slot, y.kg_key AS bridge,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class,
     coalesce(m.score, 1.0) * coalesce(s.score, 1.0) * coalesce(y.weight, 1.0) AS weight
MATCH (r:Rule {relation: $relation, type: 1})
WHERE r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
  AND r.kg_key IS NOT NULL
RETURN pattern, r.type AS type, x_slot, round(r.score, 9) AS score, bridge, x_class, y_class,
       max(r.score * weight) AS strength
UNION ALL
MATCH (x:Term {kg_key: $y})-[m:MENTION]-(y:Term)<-[s:SEED {relation: $relation}]-(:Term {kg_key: $x})
WHERE coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL AND s.excluded IS NULL
  AND ($any_sense OR coalesce(s.second_meaning -
       CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END, 0) = 0)
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH m.pattern AS pattern, CASE m.first WHEN $y THEN 1 ELSE 2 END AS x_slot, y.kg_key AS bridge,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class,
     coalesce(m.score, 1.0) * coalesce(s.score, 1.0) * coalesce(y.weight, 1.0) AS weight
MATCH (r:Rule {relation: $relation, type: 2})
WHERE r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
  AND r.kg_key IS NOT NULL
RETURN pattern, r.type AS type, x_slot, round(r.score, 9) AS score, bridge, x_class, y_class,
       max(r.score * weight) AS strength
