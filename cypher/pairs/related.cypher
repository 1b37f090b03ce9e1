// The term $name, if a statement, a seed or a hypothesis has it.
MATCH (t:Term {kg_key: $name})-[:STATEMENT|SEED|HYPOTHESIS]-(:Term)
RETURN DISTINCT t.kg_key AS name
