// Remove the rules of $relations that generate nothing.
// kg query --file cypher/rules/remove_idle.cypher --write --param 'relations=["prevention"]'
MATCH (r:Rule) WHERE r.kg_key IS NOT NULL AND r.relation IN $relations AND r.generated IS NULL DELETE r
