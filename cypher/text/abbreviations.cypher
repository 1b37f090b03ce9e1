// The parses that define an abbreviation, in each document's order.
MATCH (d:Document)-[h:HAS_SENTENCE]->(s:Sentence)
WHERE d.kg_key IS NOT NULL AND NOT s.analysis ENDS WITH '[]]'
RETURN coalesce(d.origin, '') + '/' + coalesce(d.name, '') AS document,
       s.analysis AS analysis, h.position AS position
ORDER BY document, position, s.kg_key
