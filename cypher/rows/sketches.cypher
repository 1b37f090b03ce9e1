// The sketches of a schema. Each has the key of its column.  $name
MATCH (s:Sketch {origin: $name})
WHERE s.kg_key IS NOT NULL
RETURN s.kg_key AS key, s.hashes AS hashes, s.read_rate AS read_rate, s.kept_rate AS kept_rate,
       s.signer AS signer
