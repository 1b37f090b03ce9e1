// What the stored rules of $relations are scored by.
// kg query --file cypher/rules/counts.cypher --param 'relations=["prevention"]'
MATCH (r:Rule)
WHERE r.kg_key IS NOT NULL AND r.relation IN $relations
RETURN r.kg_key AS key, r.relation AS relation, r.pattern AS pattern, r.type AS type, r.x_slot AS x_slot,
       r.support AS support, r.generated AS generated, r.score AS score
ORDER BY key
