// The profiles of a schema. Each has the key of its column.  $name
MATCH (p:ValueProfile {origin: $name})
WHERE p.kg_key IS NOT NULL
RETURN p.kg_key AS key, p.kind AS kind, p.base AS base, p.rows AS rows, p.nulls AS nulls,
       p.distinct_count AS distinct_count, p.is_unique AS is_unique, p.sampled AS sampled,
       p.private AS private, p.minimum AS minimum, p.maximum AS maximum, p.deciles AS deciles,
       p.codes AS codes, p.formats AS formats, p.characters AS characters, p.lengths AS lengths,
       p.notation AS notation
