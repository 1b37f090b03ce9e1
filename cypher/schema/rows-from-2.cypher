// Format 2 kept terms of one sense apart by a source with no file.
MATCH (s:Source {location: 'synonyms-apart'}) WHERE s.kg_key IS NOT NULL
CREATE (:Setting {kg_key: 'join-synonyms', state: 'off'});
MATCH (s:Source {location: 'synonyms-apart'}) WHERE s.kg_key IS NOT NULL DETACH DELETE s;
