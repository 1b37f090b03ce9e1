// The source by which format 2 kept terms of one sense apart.
MATCH (s:Source {location: 'synonyms-apart'})
WHERE s.kg_key IS NOT NULL
RETURN s.name AS name
