// What do the documents and seed files state about a term?
// After: kg load text PATH
// $term
MATCH (a:Term)-[s:SEED]->(b:Term)
WHERE (a.kg_key = $term OR b.kg_key = $term) AND coalesce(s.excluded, '') <> 'rejected'
RETURN a.name AS x, s.relation AS relation, b.name AS y,
       round(coalesce(s.score, 1.0), 4) AS score, s.origin AS origin
ORDER BY score DESC, coalesce(x, ''), relation, y, origin
