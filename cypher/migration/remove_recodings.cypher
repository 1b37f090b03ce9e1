// Remove the codes that the user gave for a migration.  $source $target
MATCH (r:Recoding {source: $source, target: $target})
WHERE r.kg_key IS NOT NULL
DELETE r
