// Remove a schema's tokens, definitions and learned conventions.  $name
MATCH (k:Token {origin: $name}) WHERE k.kg_key IS NOT NULL DETACH DELETE k;
MATCH (d:Definition {origin: $name}) WHERE d.kg_key IS NOT NULL DETACH DELETE d;
MATCH (c:Convention {origin: $name}) WHERE c.kg_key IS NOT NULL DELETE c;
