// The synonyms of one $origin, in their order.
MATCH (s:Synonym {origin: $origin})
WHERE s.kg_key IS NOT NULL
RETURN s.term AS term, s.synonym AS synonym
ORDER BY s.kg_key
