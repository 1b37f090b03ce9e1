// Remove the rules of $relations.
MATCH (r:Rule) WHERE r.kg_key IS NOT NULL AND r.relation IN $relations DELETE r
