// The term at each side of a statement whose words are $text, in any case.
MATCH (x:Term)-[s:STATEMENT]->(:Term)
WHERE x.kg_key IS NOT NULL AND toLower(s.x_text) = toLower($text)
RETURN x.kg_key AS name
UNION ALL
MATCH (x:Term)-[s:STATEMENT]->(y:Term)
WHERE x.kg_key IS NOT NULL AND toLower(s.y_text) = toLower($text)
RETURN y.kg_key AS name
