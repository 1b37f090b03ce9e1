// The general pattern of each pattern of $relations that has at least $score.
MATCH (p:SeedPattern {x_class: 0})
WHERE p.kg_key IS NOT NULL AND p.relation IN $relations AND p.score >= $score
RETURN p.pattern AS pattern, p.x_slot AS x_slot, p.score AS score,
       '_ [' + coalesce(p.relation, '') + '] _' AS general
