// A term of the text whose senses were never looked for, as in a database of format 1.
MATCH (t:Term)
WHERE t.kg_key IS NOT NULL AND t.frequency IS NOT NULL AND t.probability IS NULL
RETURN t.kg_key AS name LIMIT 1
