// The keys of a schema's pins.  $name
MATCH (p:Pin {source: $name})
WHERE p.kg_key IS NOT NULL
RETURN p.kg_key AS key
