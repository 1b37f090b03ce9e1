// What the reader found in each sentence.
MATCH (s:Sentence)
WHERE s.kg_key IS NOT NULL
RETURN s.kg_key AS key, s.text AS text, s.reading AS reading
