// The terms that rise or fall, and do not just happen: most of their three or more causes say which.
MATCH (:Term)-[s:STATEMENT {relation: $relation}]->(y:Term)
WHERE y.kg_key IS NOT NULL
WITH y.kg_key AS name, count(*) AS causes,
     sum(CASE WHEN s.y_change <> '' THEN 1 ELSE 0 END) AS moving
WHERE causes >= 3 AND moving >= $least * causes
RETURN name
