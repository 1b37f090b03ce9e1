// The kind of value in each column of a schema that has rows.  $name
MATCH (p:ValueProfile {origin: $name})
WHERE p.kg_key IS NOT NULL
RETURN p.kg_key AS key, p.kind AS kind
