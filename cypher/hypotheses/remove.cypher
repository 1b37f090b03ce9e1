// Remove the hypotheses of $relations.
// kg query --file cypher/hypotheses/remove.cypher --write --param 'relations=["prevention"]'
MATCH (x:Term)-[h:HYPOTHESIS]->(:Term) WHERE x.kg_key IS NOT NULL AND h.relation IN $relations DELETE h
