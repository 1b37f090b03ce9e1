// The terms that the text gives a cause or an effect, with the number of documents that do.
MATCH (t:Term)-[s:STATEMENT {rejected: false}]-(:Term)
WHERE t.kg_key IS NOT NULL AND s.sign IS NOT NULL
RETURN t.kg_key AS name, coalesce(t.weight, 1.0) AS weight, count(DISTINCT s.document) AS documents
