// By which paths does a synset, such as 02084071-n, reach the top of WordNet?
// After: kg load lexicon
// $synset
MATCH walk = (:Synset {kg_key: $synset})-[:HYPERNYM*1..20]->(top:Synset)
WHERE NOT EXISTS { MATCH (top)-[:HYPERNYM]->(:Synset) }
UNWIND nodes(walk) AS synset
WITH walk AS path, length(walk) AS steps, count(DISTINCT synset.kg_key) AS synsets
WHERE synsets > steps
RETURN steps, path
ORDER BY steps
