// The statements with a side that has no name.
MATCH (f:Fragment)
WHERE f.kg_key IS NOT NULL
WITH f.x AS x, f.y AS y, f.relation AS relation, f.x_change AS x_change, f.y_change AS y_change,
     f.polarity AS polarity, f.x_text AS x_text, f.y_text AS y_text, f.context AS context,
     f.position AS position, f.page AS page, f.sign AS sign, f.score AS score, '' AS pattern,
     f.text AS sentence, f.document AS key
MATCH (d:Document {kg_key: key})
RETURN x, y, relation, x_change, y_change, polarity, x_text, y_text, context, position, page, sign,
       score, pattern, sentence, d.name AS document, d.origin AS origin
