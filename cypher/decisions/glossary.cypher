// The glossary entries for a schema, its own last; of two with one token, the later holds.  $name
MATCH (g:GlossaryEntry)
WHERE g.kg_key IS NOT NULL AND (g.source IS NULL OR g.source = $name)
RETURN g.kg_key AS key, g.token AS token, g.english AS english, g.japanese AS japanese,
       g.synset AS synset
ORDER BY g.source IS NOT NULL, g.position
