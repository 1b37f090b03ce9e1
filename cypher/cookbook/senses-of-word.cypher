// What can a word mean, and how common is each sense?
// After: kg load lexicon
// $word
MATCH (w:Word {lemma: $word})-[:HAS_SENSE]->(s:Sense)-[:IN_SYNSET]->(y:Synset)
WHERE w.kg_key IS NOT NULL
WITH y.id AS synset, y.pos AS pos, y.lemma AS lemma, y.gloss AS gloss, min(s.number) AS number,
     max(s.count) AS uses
RETURN synset, lemma, uses, gloss
ORDER BY pos <> 'n', coalesce(pos, ''), number, coalesce(synset, '')
