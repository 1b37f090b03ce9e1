// The statements that join one of the $pair with one of the $terms, which include the pair.
MATCH (p:Term)-[s:STATEMENT {rejected: false}]->(q:Term)
WHERE p.kg_key IN $terms AND q.kg_key IN $terms AND (p.kg_key IN $pair OR q.kg_key IN $pair)
WITH p.kg_key AS a, q.kg_key AS b, s.relation AS relation, s.seed AS seed, s.x_change AS x_change,
     s.y_change AS y_change, s.polarity AS polarity, s.score AS score, s.weight AS weight,
     s.pattern AS pattern, s.x_slot AS x_slot, s.x_text AS x_text, s.y_text AS y_text,
     s.x_start AS x_start, s.y_start AS y_start, s.position AS position, s.page AS page,
     s.text AS text, s.context AS context, s.first_synset AS first_synset,
     s.second_synset AS second_synset, s.document AS key
MATCH (d:Document {kg_key: key})
RETURN a, b, relation, seed, x_change, y_change, polarity, score, weight, pattern, x_slot, x_text,
       y_text, x_start, y_start, position, page, text, context, first_synset, second_synset,
       d.name AS document
ORDER BY document, position, coalesce(pattern, ''), text
