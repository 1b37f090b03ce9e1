// The settings of the whole database.
MATCH (s:Setting)
WHERE s.kg_key IS NOT NULL
RETURN s.kg_key AS name, s.state AS state
