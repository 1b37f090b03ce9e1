// Which words of a schema have no clear sense, and are worth a pin?
// After: kg dictionary SCHEMA
// $schema, $below = 0.5
MATCH (k:Token {origin: $schema})
WHERE k.kg_key IS NOT NULL AND k.probability < $below
WITH toLower(k.text) AS token, count(*) AS uses, avg(k.probability) AS mean
RETURN token, uses, round(mean, 4) AS probability
ORDER BY uses DESC, probability, coalesce(token, '')
