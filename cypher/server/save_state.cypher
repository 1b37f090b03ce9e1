// Name the write whose batches must be undone if it dies; null once it is whole. A number that is
// new for each commit shows a reader with no lock that the graph has changed.  $unfinished $commit
MATCH (meta:Meta {kg_key: 'kg'})
SET meta.unfinished = $unfinished, meta.kg_write = $commit
