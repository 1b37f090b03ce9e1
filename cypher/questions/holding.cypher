// The terms whose name, or another spelling, holds $text, which is in lower case.
MATCH (t:Term)
WHERE t.kg_key IS NOT NULL
  AND (toLower(t.kg_key) CONTAINS $text OR toLower(t.spellings) CONTAINS $text)
RETURN t.kg_key AS name, t.spellings AS spellings
