// Every glossary entry; where two have the same token, the later row holds.
MATCH (g:GlossaryEntry)
WHERE g.kg_key IS NOT NULL
RETURN g.kg_key AS key, g.token AS token, g.english AS english, g.japanese AS japanese,
       g.synset AS synset
ORDER BY g.position
