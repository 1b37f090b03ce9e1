// The wider terms of the $terms.
MATCH (kind:Term)-[:KIND_OF]->(wider:Term)
WHERE kind.kg_key IN $terms
RETURN kind.kg_key AS name, wider.kg_key AS wider
