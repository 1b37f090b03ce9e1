// Give sentences the $readings of version $reader of the reader.
UNWIND $readings AS row
WITH row.key AS key, row.language AS language, row.analysis AS analysis, row.reading AS reading
MATCH (s:Sentence {kg_key: key})
SET s.language = language, s.analysis = analysis, s.reading = reading, s.reader = $reader
