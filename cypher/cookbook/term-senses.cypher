// Which sense does each term mostly have, and how sure is that?
// After: kg load text PATH
MATCH (t:Term)
WHERE t.kg_key IS NOT NULL AND t.synset IS NOT NULL
RETURN t.kg_key AS term, t.synset AS synset, t.probability AS probability, t.frequency AS sentences
ORDER BY sentences DESC, term
