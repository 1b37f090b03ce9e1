// The seeds of $relation that rules may use: not rejected, and with no stop word.
MATCH (x:Term)-[s:SEED {relation: $relation}]->(y:Term)
WHERE x.kg_key IS NOT NULL AND s.excluded IS NULL
WITH x.kg_key AS head, y.kg_key AS tail, max(coalesce(s.score, 1.0)) AS score, count(*) AS edges,
     max(s.first_meaning) AS x_meaning, max(s.second_meaning) AS y_meaning
RETURN head AS x, tail AS y, score, CASE edges WHEN 1 THEN x_meaning END AS first_meaning,
       CASE edges WHEN 1 THEN y_meaning END AS second_meaning
ORDER BY x, y
