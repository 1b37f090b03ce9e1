// The confident matches, by the keys of their columns, since names may repeat.  $source $target
MATCH (s:`Column` {origin: $source})-[m:MATCHES]->(c:`Column` {origin: $target})
WHERE s.kg_key IS NOT NULL AND m.confident
RETURN s.kg_key AS source, c.kg_key AS target, m.score AS score, m.reason AS reason,
       m.part AS part
ORDER BY m.rank
