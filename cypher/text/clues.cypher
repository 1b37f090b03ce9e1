// The templates and example pairs of users' relation files.
MATCH (c:Clue)
WHERE c.kg_key IS NOT NULL
RETURN c.relation AS relation, c.template AS template, c.score AS score, c.x AS x, c.y AS y
ORDER BY relation, template, score, coalesce(x, ''), y
