// A document of the source $origin that came from its file $name: the file, or one of its rows.
MATCH (d:Document {origin: $origin})
WHERE d.kg_key IS NOT NULL AND (d.name = $name OR d.name STARTS WITH ($name + '#'))
RETURN d.name AS name LIMIT 1
