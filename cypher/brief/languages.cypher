// How many sentences each language has.
MATCH (s:Sentence)
WHERE s.kg_key IS NOT NULL
RETURN s.language AS language, count(*) AS sentences
