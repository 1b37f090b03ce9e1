// The user's synonyms, in the order of their files.
MATCH (s:Synonym)
WHERE s.kg_key IS NOT NULL
RETURN s.term AS term, s.synonym AS synonym
ORDER BY s.kg_key
