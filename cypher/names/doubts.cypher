// The tokens that a definition rests on and that nobody has explained.  $name
MATCH (:Source {kg_key: $name})-[:HAS_TABLE]->(t:`Table`)-[:HAS_COLUMN]->(c:`Column`)
      -[:HAS_TOKEN]->(k:Token)
WHERE k.risk > 0
RETURN k.text AS token, k.kind AS kind, k.english AS english, k.japanese AS japanese,
       k.language AS language, k.certainty AS certainty, k.confidence AS confidence,
       k.translation_confidence AS translation_confidence, k.risk AS risk,
       k.alternatives AS alternatives, c.kg_key AS key, t.name AS `table`, c.name AS `column`
ORDER BY t.position, c.position, k.start
