// What is inferred about a term, in either direction?
// After: kg infer RELATION
// $term
MATCH (a:Term)-[h:HYPOTHESIS]->(b:Term)
WHERE a.kg_key = $term OR b.kg_key = $term
RETURN a.name AS x, h.relation AS relation, b.name AS y, round(h.score, 4) AS score, h.rank AS rank
ORDER BY score DESC, coalesce(relation, ''), rank, coalesce(x, ''), y
