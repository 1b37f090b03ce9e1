// The sentences in which one of the $pair comes with one of the $terms, which include the pair.
MATCH (p:Term)-[o:OCCURRENCE]->(q:Term)
WHERE p.kg_key IN $terms AND q.kg_key IN $terms AND (p.kg_key IN $pair OR q.kg_key IN $pair)
WITH p.kg_key AS a, q.kg_key AS b, o.sentence AS key, o.pattern AS pattern, o.surface AS surface,
     o.polarity AS polarity, [o.first_start, o.first_stop, o.second_start, o.second_stop] AS spans,
     o.first_synset AS first_synset, o.second_synset AS second_synset
MATCH (d:Document)-[h:HAS_SENTENCE]->(s:Sentence {kg_key: key})
RETURN a, b, pattern, surface, polarity, s.text AS text, d.name AS document, h.page AS page,
       h.position AS position, spans, first_synset, second_synset
ORDER BY polarity, document, position, coalesce(pattern, ''), surface, text
