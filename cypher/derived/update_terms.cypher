// Give terms what the text now says of them.  $terms
UNWIND $terms AS row
WITH row.name AS name, row.frequency AS frequency, row.weight AS weight, row.spellings AS spellings,
     row.synset AS synset, row.probability AS probability
MATCH (t:Term {kg_key: name})
SET t.frequency = frequency, t.weight = weight, t.spellings = spellings,
    t.synset = CASE synset WHEN '' THEN NULL ELSE synset END, t.probability = probability
