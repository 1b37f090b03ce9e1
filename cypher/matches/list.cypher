// The stored proposals from one schema to another, best first for each column.  $source $target
MATCH (s:`Column` {origin: $source})-[m:MATCHES]->(c:`Column` {origin: $target})
      <-[:HAS_COLUMN]-(t:`Table`)
WHERE s.kg_key IS NOT NULL
RETURN s.kg_key AS key, m.rank AS rank, t.name AS target_table, c.name AS target_column,
       m.score AS score, m.reason AS reason, m.confident AS confident,
       m.unmatched AS unmatched
ORDER BY m.rank
