// The rows of the PREMISE edges: each usable mention that fits a stored rule, from X to a Y that
// has a bridge. $forms, $classed and $by_hypernym are as in support.cypher.
// The rules' $patterns narrow the search, unless they are $many_patterns.
// kg query --file cypher/rules/premises.cypher --param 'relations=["prevention"]'
//   --param 'forms=["loaded", "path", "general"]' --param classed=false --param by_hypernym=false
//   --param 'patterns=["_ is rich in _"]' --param many_patterns=false
MATCH (y:Term)-[b:BRIDGE]->(:Term) WHERE b.relation IN $relations
WITH DISTINCT y
MATCH (y)-[m:MENTION]-(x:Term)
WHERE ($many_patterns OR m.pattern IN $patterns)
  AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH x, y, m.pattern AS pattern, CASE m.first WHEN y.kg_key THEN 2 ELSE 1 END AS x_slot,
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS meaning,
     coalesce(m.score, 1.0) AS score
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH y.kg_key AS bridge, pattern, x_slot, meaning, score,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class, collect(id(x)) AS terms
MATCH (r:Rule)
WHERE r.kg_key IS NOT NULL AND r.relation IN $relations
  AND r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
WITH terms, bridge, r.relation AS relation, r.type AS type, r.kg_key AS rule, meaning, score
WHERE EXISTS { MATCH (:Term {kg_key: bridge})-[b:BRIDGE]->(:Term)
               WHERE b.relation = relation AND b.type = type }
// Names are read only for the mentions that a rule fits.
UNWIND terms AS term
MATCH (x:Term) WHERE id(x) = term
RETURN DISTINCT x.kg_key AS x, bridge AS y, relation, type, rule, meaning, score
