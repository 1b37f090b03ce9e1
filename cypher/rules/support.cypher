// Every rule that regenerates at least $min_support seeds of $relation, from mentions of $forms.
// Unless $classed, both classes of a rule are 0, which stands for any term. Otherwise they are
// clusters, or hypernyms if $by_hypernym. Unless $any_sense, Y must not change its meaning.
// Type 1: "X pattern Y" and seed(Y, Z) give (X, Z).
MATCH (x:Term)-[m:MENTION]-(y:Term)-[s:SEED {relation: $relation}]->(z:Term)
WHERE x.kg_key IS NOT NULL AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
  AND s.excluded IS NULL
  AND ($any_sense OR coalesce(s.first_meaning =
       CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END, true))
  AND EXISTS { MATCH (x)-[k:SEED {relation: $relation}]->(z) WHERE k.excluded IS NULL }
WITH m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot, x, y, z
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT pattern, x_slot, coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class, x, z
WITH pattern, x_slot, x_class, y_class, count(*) AS support
WHERE support >= $min_support
RETURN pattern, 1 AS type, x_slot, x_class, y_class, support
UNION ALL
// Type 2: "X pattern Y" and seed(Z, Y) give (Z, X).
MATCH (x:Term)-[m:MENTION]-(y:Term)<-[s:SEED {relation: $relation}]-(z:Term)
WHERE x.kg_key IS NOT NULL AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
  AND s.excluded IS NULL
  AND ($any_sense OR coalesce(s.second_meaning =
       CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END, true))
  AND EXISTS { MATCH (z)-[k:SEED {relation: $relation}]->(x) WHERE k.excluded IS NULL }
WITH m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot, x, y, z
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT pattern, x_slot, coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class, x, z
WITH pattern, x_slot, x_class, y_class, count(*) AS support
WHERE support >= $min_support
RETURN pattern, 2 AS type, x_slot, x_class, y_class, support
