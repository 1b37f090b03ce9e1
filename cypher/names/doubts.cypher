// The tokens of a schema's columns that are unknown, or whose reading is under $certainty.  $name
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(c:`Column`)
      -[:HAS_TOKEN]->(k:Token)
WHERE k.kind = 'unknown' OR k.certainty < $certainty
RETURN k.text AS token, k.kind AS kind, k.english AS english, k.japanese AS japanese,
       k.language AS language, k.certainty AS certainty, k.alternatives AS alternatives,
       c.kg_key AS key, coalesce(t.name, '') + '.' + coalesce(c.name, '') AS example
ORDER BY t.position, c.position, k.start
