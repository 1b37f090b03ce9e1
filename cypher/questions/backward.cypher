// The steps that take chains back from the $terms to their causes.
// The chains so far have that $sign, and signs multiply. A pair from a file of seeds is a step too.
MATCH (x:Term)-[s:STATEMENT|SEED]->(y:Term)
WHERE y.kg_key IN $terms
  AND (s.rejected = false OR (s.origin <> '(text)' AND s.excluded IS NULL))
WITH x, s, y,
     coalesce(s.sign, CASE s.relation WHEN 'causation' THEN 1 WHEN 'prevention' THEN -1 END) AS sign
WHERE sign IS NOT NULL
RETURN x.kg_key AS x, y.kg_key AS y, sign, $sign * sign AS product,
       s.relation AS relation, s.x_change AS x_change, s.y_change AS y_change,
       s.polarity AS polarity, s.weight AS weight, coalesce(s.document, s.origin) AS document,
       s.position AS position, s.page AS page, s.text AS text, s.context AS context,
       s.x_start AS x_start, s.y_start AS y_start,
       s.first_meaning AS x_meaning, s.second_meaning AS y_meaning, s.x_text AS x_text
