// The steps that lead on from some terms to their effects.
// Each of $reached has a term's name and the sign of a chain so far, and signs multiply.
// A pair from a file of seeds is a step too, and has no sentence.
UNWIND $reached AS reached
WITH reached.name AS name, reached.sign AS so_far
MATCH (x:Term {kg_key: name})-[s:STATEMENT|SEED]->(y:Term)
WHERE s.rejected = false OR (s.origin <> '(text)' AND s.excluded IS NULL)
WITH x, s, y, so_far,
     coalesce(s.sign, CASE s.relation WHEN 'causation' THEN 1 WHEN 'prevention' THEN -1 END) AS sign
WHERE sign IS NOT NULL
RETURN so_far, so_far * sign AS product, sign, x.kg_key AS x, y.kg_key AS y,
       s.relation AS relation, s.x_change AS x_change, s.y_change AS y_change,
       s.polarity AS polarity, s.weight AS weight, coalesce(s.document, s.origin) AS document,
       s.position AS position, s.page AS page, s.text AS text, s.context AS context,
       s.x_start AS x_start, s.y_start AS y_start,
       s.first_meaning AS x_meaning, s.second_meaning AS y_meaning
