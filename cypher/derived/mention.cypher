// The text's mentions of $forms.
MATCH (a:Term)-[m:MENTION]->(b:Term)
WHERE a.kg_key IS NOT NULL AND m.form IN $forms
RETURN a.kg_key AS a, b.kg_key AS b, m.pattern AS pattern, m.count AS count, m.score AS score,
       m.form AS form, m.excluded AS excluded, m.first AS first, m.origin AS origin,
       m.first_meaning AS first_meaning, m.second_meaning AS second_meaning
