// Give documents the $readings of their titles by version $reader of the reader.
UNWIND $readings AS row
WITH row.key AS key, row.reading AS reading
MATCH (d:Document {kg_key: key})
SET d.reading = reading, d.reader = $reader
