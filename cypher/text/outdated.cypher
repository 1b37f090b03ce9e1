// A sentence that was not stored by version $reader of the reader.
MATCH (s:Sentence)
WHERE s.kg_key IS NOT NULL AND coalesce(s.reader, 0) <> $reader
RETURN s.kg_key AS key LIMIT 1
