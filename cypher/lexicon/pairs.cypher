// Which word has which synset, in a language.  $language
MATCH (w:Word {language: $language})-[:HAS_SENSE]->(:Sense)-[:IN_SYNSET]->(y:Synset)
WHERE w.kg_key IS NOT NULL
RETURN coalesce(w.lemma, '') + '%' + coalesce(y.id, '') AS key
