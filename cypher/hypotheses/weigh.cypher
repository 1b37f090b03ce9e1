// The best $top pairs of $relations by the method `smoothed`, less the seeds.
// Each bridge counts once, with its best path, and the bridges add up. A path's weight is the product of the scores of
// its rule, mention and seed, and of the bridge's weight in $bridges.
// Unless $whole, only the pairs that start from $low to $high count. $patterns are those of the
// rules, which narrow the search unless they are $many_patterns.
// $forms, $classed, $by_hypernym, $any_sense
UNWIND $bridges AS row
WITH row.term AS middle, row.weight AS trust
MATCH (x:Term)-[m:MENTION]-(y:Term)
WHERE y.kg_key = middle AND ($many_patterns OR m.pattern IN $patterns)
  AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH x, y, m.pattern AS pattern, CASE m.first WHEN x.kg_key THEN 1 ELSE 2 END AS x_slot,
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS meaning,
     trust * coalesce(m.score, 1.0) AS weight
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH x, y, pattern, x_slot, meaning, weight,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class
MATCH (r:Rule)
WHERE r.relation IN $relations
  AND r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
  AND r.kg_key IS NOT NULL
WITH x.kg_key AS term, y.kg_key AS bridge, r.relation AS relation, r.type AS type, meaning,
     max(r.score * weight) AS weight
MATCH (y:Term {kg_key: bridge})-[s:SEED]-(z:Term)
WHERE s.relation IN $relations AND s.relation = relation
  AND (s.first = bridge) = (type = 1) AND s.excluded IS NULL AND z.kg_key <> term
  AND ($any_sense OR coalesce(meaning -
       CASE type WHEN 1 THEN s.first_meaning ELSE s.second_meaning END, 0) = 0)
  AND ($whole OR (CASE type WHEN 1 THEN term ELSE z.kg_key END >= $low
                  AND CASE type WHEN 1 THEN term ELSE z.kg_key END <= $high))
WITH relation, CASE type WHEN 1 THEN term ELSE z.kg_key END AS head,
     CASE type WHEN 1 THEN z.kg_key ELSE term END AS tail,
     bridge, max(weight * coalesce(s.score, 1.0)) AS weight
// Whole numbers add up exactly, in whatever order an engine takes them.
WITH relation, head, tail, sum(floor(1e9 * weight)) AS total
WITH relation, head, tail, round(total / 1e9, 9) AS score
ORDER BY score DESC, head, tail LIMIT $top
WITH relation, head, tail, score
WHERE NOT EXISTS { MATCH (:Term {kg_key: head})-[k:SEED]->(:Term {kg_key: tail})
                   WHERE k.relation = relation }
RETURN relation, head AS x, tail AS y, score,
       CASE WHEN EXISTS { MATCH (:Term {kg_key: head})-[:MENTION]-(:Term {kg_key: tail}) }
            THEN 'S' ELSE 'NS' END AS implicit
ORDER BY score DESC, head, tail
