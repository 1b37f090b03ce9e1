// The terms that the text gives as a kind of another, or as its other name.
MATCH (a:Term)-[m:MENTION]->(b:Term)
WHERE a.kg_key IS NOT NULL AND m.pattern IN ['_ [is a kind of] _', '_ [is also called] _']
RETURN DISTINCT a.kg_key AS x, b.kg_key AS y
