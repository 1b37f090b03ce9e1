// The best $top pairs of $relations by the method `smoothed`, less the seeds, in any order.
// Each bridge counts once, with its best path, and the bridges add up. A path's weight is the product of the scores of
// its rule, mention and seed, and of the bridge's weight in $bridges. If $alike, its one row serves for every bridge.
// Unless $whole, only the pairs with a head from $head_low to $head_high and a tail from $tail_low to $tail_high count.
// $patterns are those of the rules, which narrow the search unless they are $many_patterns.
// $forms, $classed, $by_hypernym, $any_sense
UNWIND $bridges AS row
WITH row.term AS middle, row.weight AS trust
MATCH (y:Term)-[s:SEED]-(:Term)
WHERE y.kg_key IS NOT NULL AND ($alike OR y.kg_key = middle) AND s.relation IN $relations AND s.excluded IS NULL
WITH y, max(trust) AS trust
MATCH (y)-[m:MENTION]-(x:Term)
WHERE ($many_patterns OR m.pattern IN $patterns)
  AND coalesce(m.form, 'loaded') IN $forms AND m.excluded IS NULL
WITH x, y, m.pattern AS pattern, CASE m.first WHEN y.kg_key THEN 2 ELSE 1 END AS x_slot,
     CASE m.first WHEN y.kg_key THEN m.first_meaning ELSE m.second_meaning END AS meaning,
     trust, coalesce(m.score, 1.0) AS m_score
OPTIONAL MATCH (x)-[:IN_CLASS]->(cx:Class) WHERE $classed AND (cx.synset IS NOT NULL) = $by_hypernym
OPTIONAL MATCH (y)-[:IN_CLASS]->(cy:Class) WHERE $classed AND (cy.synset IS NOT NULL) = $by_hypernym
WITH x, y, pattern, x_slot, meaning, trust, m_score,
     coalesce(cx.number, 0) AS x_class, coalesce(cy.number, 0) AS y_class
MATCH (r:Rule)
WHERE r.relation IN $relations
  AND r.pattern = pattern AND r.x_slot = x_slot AND r.x_class = x_class AND r.y_class = y_class
  AND r.kg_key IS NOT NULL
WITH r.relation AS relation, r.type AS type, y.kg_key AS bridge, meaning, id(x) AS x_id,
     r.score AS r_score, trust, m_score
// Names are read only for the mentions that a rule fits.
MATCH (x:Term) WHERE id(x) = x_id
WITH relation, type, bridge, meaning, x.kg_key AS name, r_score, trust, m_score
WHERE $whole OR (name >= CASE type WHEN 1 THEN $head_low ELSE $tail_low END
                 AND name <= CASE type WHEN 1 THEN $head_high ELSE $tail_high END)
WITH relation, type, bridge, meaning, name, max(r_score * (trust * m_score)) AS weight
WITH relation, type, bridge, meaning, collect({term: name, weight: weight}) AS mentions
MATCH (y:Term {kg_key: bridge})-[s:SEED]-(z:Term)
WHERE s.relation IN $relations AND s.relation = relation
  AND (s.first = bridge) = (type = 1) AND s.excluded IS NULL
  AND ($any_sense OR coalesce(meaning -
       CASE type WHEN 1 THEN s.first_meaning ELSE s.second_meaning END, 0) = 0)
  AND ($whole OR (z.kg_key >= CASE type WHEN 1 THEN $tail_low ELSE $head_low END
                  AND z.kg_key <= CASE type WHEN 1 THEN $tail_high ELSE $head_high END))
WITH relation, type, bridge, z.kg_key AS other, coalesce(s.score, 1.0) AS s_score, mentions
UNWIND mentions AS mention
WITH relation, type, bridge, other, mention.term AS term, mention.weight * s_score AS weight
WHERE term <> other
WITH relation, CASE type WHEN 1 THEN term ELSE other END AS head,
     CASE type WHEN 1 THEN other ELSE term END AS tail, bridge, max(weight) AS weight
// Whole numbers add up exactly, in whatever order an engine takes them.
WITH relation, head, tail, sum(floor(1e9 * coalesce(weight, 0.0))) AS total
WITH relation, head, tail, round(total / 1e9, 9) AS score
ORDER BY score DESC, head, tail LIMIT $top
WITH relation, head, tail, score
WHERE NOT EXISTS { MATCH (:Term {kg_key: head})-[k:SEED]->(:Term {kg_key: tail})
                   WHERE k.relation = relation }
WITH relation, head, tail, score,
     EXISTS { MATCH (:Term {kg_key: head})-[:MENTION]-(:Term {kg_key: tail}) } AS mentioned
RETURN relation, head AS x, tail AS y, score, CASE WHEN mentioned THEN 'S' ELSE 'NS' END AS implicit
