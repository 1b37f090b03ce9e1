// Remove a schema's edits.  $name
MATCH (e:Edit {source: $name}) WHERE e.kg_key IS NOT NULL DELETE e
