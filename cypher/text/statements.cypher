// The statements that join two terms, less those that users have rejected.
MATCH (a:Term)-[s:STATEMENT {rejected: false}]->(b:Term)
WHERE a.kg_key IS NOT NULL
WITH a.kg_key AS x, b.kg_key AS y, s.relation AS relation, s.x_change AS x_change,
     s.y_change AS y_change, s.polarity AS polarity, s.x_text AS x_text, s.y_text AS y_text,
     s.context AS context, s.position AS position, s.page AS page, s.sign AS sign,
     s.score AS score, s.pattern AS pattern, s.text AS sentence, s.document AS key
MATCH (d:Document {kg_key: key})
RETURN x, y, relation, x_change, y_change, polarity, x_text, y_text, context, position, page, sign,
       score, pattern, sentence, d.name AS document, d.origin AS origin
