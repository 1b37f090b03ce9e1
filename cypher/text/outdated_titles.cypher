// The titles that were not stored by version $reader of the reader.
MATCH (d:Document)
WHERE d.kg_key IS NOT NULL AND d.title <> '' AND coalesce(d.reader, 0) <> $reader
RETURN d.kg_key AS key, d.title AS text
