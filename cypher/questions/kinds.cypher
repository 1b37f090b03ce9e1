// The narrower terms of the $terms, if the text gives them a cause.
MATCH (:Term)-[:STATEMENT]->(kind:Term)-[:KIND_OF]->(wider:Term)
WHERE wider.kg_key IN $terms
RETURN DISTINCT wider.kg_key AS name, kind.kg_key AS narrower
