// Remove a schema's tables, columns and profiles.  $name
MATCH (p:ValueProfile {origin: $name}) WHERE p.kg_key IS NOT NULL DETACH DELETE p;
MATCH (s:Sketch {origin: $name}) WHERE s.kg_key IS NOT NULL DETACH DELETE s;
MATCH (c:`Column` {origin: $name}) WHERE c.kg_key IS NOT NULL DETACH DELETE c;
MATCH (t:`Table` {origin: $name}) WHERE t.kg_key IS NOT NULL DETACH DELETE t;
