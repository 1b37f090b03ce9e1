// Remove the constants and expressions of a migration.  $source $target
MATCH (f:Fill {source: $source, target: $target})
WHERE f.kg_key IS NOT NULL
DELETE f
