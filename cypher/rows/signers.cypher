// Which secrets signed the sketches of every schema but one.  $name
MATCH (s:Sketch)
WHERE s.kg_key IS NOT NULL AND s.origin <> $name
RETURN DISTINCT s.signer AS signer
