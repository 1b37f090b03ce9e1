// The names of a schema's tables and columns in words. A definition has its owner's key.  $name
MATCH (d:Definition {origin: $name})
WHERE d.kg_key IS NOT NULL
RETURN d.kg_key AS key, d.english AS english, d.japanese AS japanese, d.unknown AS unknown
