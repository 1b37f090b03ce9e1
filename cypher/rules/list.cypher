// The stored rules of $relation, best first.
// kg query --file cypher/rules/list.cypher --param relation=prevention
MATCH (r:Rule {relation: $relation})
WHERE r.kg_key IS NOT NULL
RETURN r.pattern AS pattern, r.type AS type, r.x_slot AS x_slot, r.support AS support,
       r.generated AS generated, round(r.score, 9) AS score, r.classes AS classes
ORDER BY score DESC, coalesce(pattern, ''), type, x_slot, coalesce(classes, '')
