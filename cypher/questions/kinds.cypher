// Each term with the wider ones that have an effect, and whether the text gives it a cause.
// A lone word counts only if its weight, less what its rarity costs, is above $least.
MATCH (kind:Term)-[:KIND_OF]->(wider:Term)
WHERE wider.kg_key IS NOT NULL
  AND (wider.kg_key CONTAINS ' ' OR wider.weight * (wider.frequency + 1) > $least * wider.frequency)
  AND EXISTS { MATCH (wider)-[:STATEMENT|SEED]->(:Term) }
RETURN kind.kg_key AS name, wider.kg_key AS wider,
       EXISTS { MATCH (:Term)-[:STATEMENT|SEED]->(kind) } AS caused
