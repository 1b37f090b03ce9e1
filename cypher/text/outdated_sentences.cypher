// The sentences that were not stored by version $reader of the reader.
MATCH (s:Sentence)
WHERE s.kg_key IS NOT NULL AND coalesce(s.reader, 0) <> $reader
RETURN s.kg_key AS key, s.text AS text, s.analysis AS analysis
