// How many seeds each rule of $relations regenerates, from mentions of $forms.
// Unless $whole, only those of an X from $low to $high count.
// Unless $classed, both classes of a rule are 0, which stands for any term. Otherwise they are
// clusters, or hypernyms if $by_hypernym. Unless $any_sense, Y must not change its meaning.
// Seeds are far fewer than mentions, so a path starts from the two that share Z.
// Type 1: "X pattern Y" and seed(Y, Z) give (X, Z).
MATCH (x:Term)-[k:SEED]->(z:Term)<-[s:SEED]-(y:Term)
WHERE z.kg_key IS NOT NULL AND k.relation IN $relations AND s.relation IN $relations
  AND s.relation = k.relation AND k.excluded IS NULL AND s.excluded IS NULL
  AND ($whole OR (x.kg_key >= $low AND x.kg_key <= $high))
WITH k.relation AS relation, x, y, id(z) AS shared, s.first_meaning AS meaning
MATCH (x)-[m:MENTION]-(y)
WHERE coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT relation, m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class, id(x) AS term, shared,
     m.first_meaning AS first, m.second_meaning AS second, meaning
WITH relation, pattern, x_slot, x_class, y_class, term, shared,
     max(CASE WHEN $any_sense OR coalesce(meaning - CASE x_slot WHEN 1 THEN second ELSE first END, 0) = 0
              THEN 1 ELSE 0 END) AS unbroken
WHERE unbroken = 1
RETURN relation, pattern, 1 AS type, x_slot, x_class, y_class, count(*) AS support
UNION ALL
// Type 2: "X pattern Y" and seed(Z, Y) give (Z, X).
MATCH (x:Term)<-[k:SEED]-(z:Term)-[s:SEED]->(y:Term)
WHERE z.kg_key IS NOT NULL AND k.relation IN $relations AND s.relation IN $relations
  AND s.relation = k.relation AND k.excluded IS NULL AND s.excluded IS NULL
  AND ($whole OR (x.kg_key >= $low AND x.kg_key <= $high))
WITH k.relation AS relation, x, y, id(z) AS shared, s.second_meaning AS meaning
MATCH (x)-[m:MENTION]-(y)
WHERE coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH DISTINCT relation, m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class, id(x) AS term, shared,
     m.first_meaning AS first, m.second_meaning AS second, meaning
WITH relation, pattern, x_slot, x_class, y_class, term, shared,
     max(CASE WHEN $any_sense OR coalesce(meaning - CASE x_slot WHEN 1 THEN second ELSE first END, 0) = 0
              THEN 1 ELSE 0 END) AS unbroken
WHERE unbroken = 1
RETURN relation, pattern, 2 AS type, x_slot, x_class, y_class, count(*) AS support
