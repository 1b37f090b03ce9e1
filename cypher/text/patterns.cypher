// The patterns that state $relation, best first.
MATCH (p:SeedPattern {relation: $relation})
WHERE p.kg_key IS NOT NULL
RETURN p.pattern AS pattern, p.x_slot AS x_slot, p.x_class AS x_class, p.y_class AS y_class,
       p.score AS score, p.learned AS learned
ORDER BY score DESC, coalesce(pattern, ''), x_slot, x_class, y_class, p.kg_key
