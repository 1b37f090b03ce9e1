// The senses of a word in any language.  $lemma
MATCH (w:Word {lemma: $lemma})-[:HAS_SENSE]->(s:Sense)-[:IN_SYNSET]->(y:Synset)
WHERE w.kg_key IS NOT NULL
WITH y.id AS synset, y.lemma AS lemma, y.gloss AS gloss, y.pos AS pos, min(s.number) AS number
RETURN synset, lemma, gloss
ORDER BY pos <> 'n', coalesce(pos, ''), number, coalesce(synset, '')
