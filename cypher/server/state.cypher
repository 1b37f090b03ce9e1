// The format version, the last commit, and the stamp of a write that committed batches and did not
// finish.
MATCH (meta:Meta {kg_key: 'kg'})
RETURN meta.format AS format, meta.kg_write AS last_commit, meta.unfinished AS unfinished
