// Remove, of the edges that mention.cypher lists, those between $pairs of a and b.
UNWIND $pairs AS pair
WITH pair.a AS a, pair.b AS b
MATCH (:Term {kg_key: a})-[m:MENTION]->(:Term {kg_key: b})
WHERE m.form IN $forms
DELETE m
