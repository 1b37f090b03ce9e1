// How many same-word pairs (X = Z) each possible rule generates, whatever its support.
// $forms, $classed and $by_hypernym are as in support.cypher.
// kg query --file cypher/rules/same_word.cypher --param 'relations=["prevention"]'
//   --param 'forms=["loaded", "path", "general"]' --param classed=false --param by_hypernym=false
MATCH (x:Term)-[m:MENTION]-(y:Term)-[b:BRIDGE]->(x)
WHERE b.relation IN $relations AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH x, y, b.relation AS relation, m.pattern AS pattern, b.type AS type, b.meaning AS in_seed,
     CASE m.first WHEN y.kg_key THEN 2 ELSE 1 END AS x_slot,
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS in_mention
WHERE coalesce(in_seed - in_mention, 0) = 0
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT relation, pattern, type, x_slot, coalesce(cx.number, 0) AS x_class,
     coalesce(cy.number, 0) AS y_class, id(x) AS x_id
RETURN relation, pattern, type, x_slot, x_class, y_class, count(*) AS pairs
