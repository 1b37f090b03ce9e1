// Each sentence with its parse, and the first by name of the documents that hold it.
MATCH (d:Document)-[:HAS_SENTENCE]->(s:Sentence)
WHERE d.kg_key IS NOT NULL
WITH s, min(coalesce(d.origin, '') + '/' + coalesce(d.name, '')) AS document
RETURN s.kg_key AS key, s.text AS text, s.analysis AS analysis, document
