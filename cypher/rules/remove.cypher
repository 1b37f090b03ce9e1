// Remove the rules of $relations, with their paths.
// kg query --file cypher/rules/remove.cypher --write --param 'relations=["prevention"]'
MATCH (x:Term)-[p:PREMISE]->(:Term) WHERE x.kg_key IS NOT NULL AND p.relation IN $relations DELETE p;
MATCH (x:Term)-[b:BRIDGE]->(:Term) WHERE x.kg_key IS NOT NULL AND b.relation IN $relations DELETE b;
MATCH (r:Rule) WHERE r.kg_key IS NOT NULL AND r.relation IN $relations DELETE r;
