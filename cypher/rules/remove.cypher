// Remove the rules of $relations, with their paths.
// kg query --file cypher/rules/remove.cypher --write --param 'relations=["prevention"]'
MATCH (:Term)-[p:PREMISE]->(:Term) WHERE p.relation IN $relations DELETE p;
MATCH (:Term)-[b:BRIDGE]->(:Term) WHERE b.relation IN $relations DELETE b;
MATCH (r:Rule) WHERE r.kg_key IS NOT NULL AND r.relation IN $relations DELETE r;
