// The tables of the embedded engine. kg_key marks a node as kg's and identifies it within its label.
// origin is the name of the source that a node or an edge came from.
CREATE NODE TABLE Meta(kg_key STRING PRIMARY KEY, format INT64);
CREATE NODE TABLE Source(
    kg_key STRING PRIMARY KEY, name STRING, kind STRING, relation STRING, size INT64,
    location STRING, fingerprint STRING);
CREATE NODE TABLE Result(
    kg_key STRING PRIMARY KEY, kind STRING, subject STRING, method STRING, settings STRING,
    fingerprint STRING, summary STRING);
CREATE NODE TABLE Setting(kg_key STRING PRIMARY KEY, state STRING);

CREATE NODE TABLE Word(kg_key STRING PRIMARY KEY, lemma STRING, language STRING);
CREATE NODE TABLE Sense(
    kg_key STRING PRIMARY KEY, number INT64, count INT64, reading STRING, origin STRING);
CREATE NODE TABLE Synset(
    kg_key STRING PRIMARY KEY, id STRING, pos STRING, lemma STRING, gloss STRING, examples STRING);
CREATE REL TABLE HAS_SENSE(FROM Word TO Sense);
CREATE REL TABLE IN_SYNSET(FROM Sense TO Synset);
CREATE REL TABLE HYPERNYM(FROM Synset TO Synset, instance BOOLEAN);

CREATE NODE TABLE `Table`(
    kg_key STRING PRIMARY KEY, name STRING, namespace STRING, description STRING, position INT64,
    bare BOOLEAN, origin STRING, sql_namespace STRING, declared_keys STRING, inferred BOOLEAN);
CREATE NODE TABLE `Column`(
    kg_key STRING PRIMARY KEY, name STRING, type STRING, description STRING, primary_key BOOLEAN,
    referenced_table STRING, referenced_column STRING, bare BOOLEAN, position INT64, origin STRING,
    not_null BOOLEAN, default_value STRING, allowed STRING, filled_by STRING);
CREATE NODE TABLE Token(
    kg_key STRING PRIMARY KEY, text STRING, start INT64, stop INT64, kind STRING, language STRING,
    lemma STRING, english STRING, japanese STRING, certainty DOUBLE, alternatives STRING,
    synset STRING, probability DOUBLE, perplexity DOUBLE, origin STRING, confidence DOUBLE,
    translation_confidence DOUBLE, risk DOUBLE, compound STRING);
CREATE NODE TABLE Definition(
    kg_key STRING PRIMARY KEY, english STRING, japanese STRING, confidence DOUBLE, unknown STRING,
    origin STRING, english_confidence DOUBLE, japanese_confidence DOUBLE, basis STRING,
    verified STRING);
CREATE REL TABLE HAS_TABLE(FROM Source TO `Table`);
CREATE REL TABLE HAS_COLUMN(FROM `Table` TO `Column`);
CREATE REL TABLE HAS_TOKEN(FROM `Table` TO Token, FROM `Column` TO Token, position INT64);
CREATE REL TABLE CANDIDATE(FROM Token TO Synset, similarity DOUBLE, probability DOUBLE);
CREATE REL TABLE OF_WORD(FROM Token TO Word);
CREATE REL TABLE HAS_DEFINITION(FROM `Table` TO Definition, FROM `Column` TO Definition);
// What a column's rows hold, and the signed hashes of its values. Both have the column's kg_key.
CREATE NODE TABLE ValueProfile(
    kg_key STRING PRIMARY KEY, kind STRING, base STRING, rows INT64, nulls INT64,
    distinct_count INT64, is_unique BOOLEAN, sampled BOOLEAN, private BOOLEAN, minimum STRING,
    maximum STRING, deciles STRING, codes STRING, formats STRING, characters STRING, lengths STRING,
    notation STRING, origin STRING);
CREATE NODE TABLE Sketch(
    kg_key STRING PRIMARY KEY, hashes BLOB, read_rate DOUBLE, kept_rate DOUBLE, signer STRING,
    origin STRING);
CREATE REL TABLE HAS_PROFILE(FROM `Column` TO ValueProfile);
// One pair of columns of a foreign key. The pairs of one key have the same basis and number.
CREATE REL TABLE REFERS_TO(
    FROM `Column` TO `Column`, basis STRING, score DOUBLE, reason STRING, number INT64,
    position INT64);

CREATE NODE TABLE GlossaryEntry(
    kg_key STRING PRIMARY KEY, token STRING, english STRING, japanese STRING, synset STRING,
    position INT64, origin STRING, source STRING);
CREATE NODE TABLE Convention(
    kg_key STRING PRIMARY KEY, kind STRING, token STRING, meaning STRING, table_name STRING,
    names INT64, example STRING, basis STRING, position INT64, origin STRING);
CREATE NODE TABLE GivenConvention(
    kg_key STRING PRIMARY KEY, source STRING, kind STRING, token STRING, meaning STRING,
    table_name STRING);
CREATE NODE TABLE Pin(
    kg_key STRING PRIMARY KEY, source STRING, table_name STRING, column_name STRING, token STRING,
    english STRING, japanese STRING, synset STRING);
// A definition in one language that a person typed or verified. A table's has no column_name.
CREATE NODE TABLE Edit(
    kg_key STRING PRIMARY KEY, source STRING, table_name STRING, column_name STRING,
    language STRING, text STRING, is_typed BOOLEAN, is_verified BOOLEAN);

CREATE REL TABLE MATCHES(
    FROM `Column` TO `Column`, score DOUBLE, rank INT64, confident BOOLEAN, reason STRING,
    part INT64, unmatched DOUBLE);
CREATE REL TABLE CORRESPONDS(
    FROM `Table` TO `Table`, score DOUBLE, rank INT64, confident BOOLEAN, accepted BOOLEAN,
    reason STRING);
CREATE NODE TABLE Embedding(kg_key STRING PRIMARY KEY, value BLOB);
CREATE NODE TABLE Review(
    kg_key STRING PRIMARY KEY, source STRING, target STRING, source_table STRING,
    source_column STRING, target_table STRING, target_column STRING, verdict STRING);
// A column as it was in the dump that the present one replaced.
CREATE NODE TABLE FormerColumn(
    kg_key STRING PRIMARY KEY, table_name STRING, name STRING, type STRING, description STRING,
    position INT64, origin STRING);

CREATE NODE TABLE Document(
    kg_key STRING PRIMARY KEY, name STRING, title STRING, origin STRING, reading STRING,
    reader INT64);
CREATE NODE TABLE Sentence(
    kg_key STRING PRIMARY KEY, text STRING, language STRING, analysis STRING, reading STRING,
    reader INT64);
CREATE REL TABLE HAS_DOCUMENT(FROM Source TO Document);
CREATE REL TABLE HAS_SENTENCE(FROM Document TO Sentence, position INT64, page INT64, opens STRING);
CREATE NODE TABLE Synonym(kg_key STRING PRIMARY KEY, term STRING, synonym STRING, origin STRING);
// A line of a user's relation file: a template with its score, or an example pair.
CREATE NODE TABLE Clue(
    kg_key STRING PRIMARY KEY, relation STRING, template STRING, score DOUBLE, x STRING, y STRING,
    origin STRING);
CREATE NODE TABLE Rejection(
    kg_key STRING PRIMARY KEY, kind STRING, relation STRING, x STRING, y STRING, pattern STRING,
    type INT64, x_slot INT64);
CREATE NODE TABLE Acceptance(kg_key STRING PRIMARY KEY, relation STRING, x STRING, y STRING);

CREATE NODE TABLE Term(
    kg_key STRING PRIMARY KEY, name STRING, frequency INT64, weight DOUBLE, spellings STRING,
    automatic BOOLEAN, synset STRING, probability DOUBLE);
// From a narrower term of the text to each wider one, as from `power outage` to `outage`.
CREATE REL TABLE KIND_OF(FROM Term TO Term);
CREATE NODE TABLE Class(kg_key STRING PRIMARY KEY, number INT64, name STRING, synset STRING);
CREATE REL TABLE IN_CLASS(FROM Term TO Class, probability DOUBLE);
CREATE NODE TABLE SeedPattern(
    kg_key STRING PRIMARY KEY, relation STRING, pattern STRING, x_slot INT64, x_class INT64,
    y_class INT64, score DOUBLE, learned BOOLEAN);
CREATE NODE TABLE Rule(
    kg_key STRING PRIMARY KEY, relation STRING, pattern STRING, type INT64, x_slot INT64,
    x_class INT64, y_class INT64, classes STRING, support INT64, generated INT64, score DOUBLE);
CREATE REL TABLE OCCURRENCE(
    FROM Term TO Term, sentence STRING, pattern STRING, surface STRING, polarity STRING,
    first_start INT64, first_stop INT64, second_start INT64, second_stop INT64, weight DOUBLE,
    first_synset STRING, second_synset STRING, first_meaning INT64, second_meaning INT64);
// A place where the text states or denies a relation. docs/graph.md describes the properties.
CREATE REL TABLE STATEMENT(
    FROM Term TO Term, relation STRING, x_change STRING, y_change STRING, polarity STRING,
    sign INT64, seed STRING, score DOUBLE, weight DOUBLE, pattern STRING, x_slot INT64,
    by_reader BOOLEAN, x_text STRING, y_text STRING, x_start INT64, y_start INT64, document STRING,
    position INT64, page INT64, sentence STRING, text STRING, context STRING, first_synset STRING,
    first_meaning INT64, second_synset STRING, second_meaning INT64, rejected BOOLEAN);
// A statement with a side that has no name, such as an unresolved "this". It joins nothing.
CREATE NODE TABLE Fragment(
    kg_key STRING PRIMARY KEY, relation STRING, x STRING, y STRING, x_change STRING,
    y_change STRING, polarity STRING, sign INT64, score DOUBLE, x_text STRING, y_text STRING,
    document STRING, position INT64, page INT64, text STRING, context STRING);
// first repeats the name of the edge's start. The engines share no function for an edge's
// direction, and with it one undirected path covers all four shapes of rule.
// excluded says why no rule may use the edge.
// A meaning numbers a group of related senses within the term at that end; it is NULL if unsure.
CREATE REL TABLE MENTION(
    FROM Term TO Term, pattern STRING, count INT64, score DOUBLE, form STRING, excluded STRING,
    first STRING, origin STRING, first_meaning INT64, second_meaning INT64);
CREATE REL TABLE SEED(
    FROM Term TO Term, relation STRING, score DOUBLE, polarity STRING, sentences INT64,
    excluded STRING, first STRING, origin STRING, first_meaning INT64, second_meaning INT64);
CREATE REL TABLE DENIED(FROM Term TO Term, relation STRING, score DOUBLE, sentences INT64);
CREATE REL TABLE HYPOTHESIS(
    FROM Term TO Term, relation STRING, score DOUBLE, implicit STRING, rank INT64, x_change STRING,
    y_change STRING, bridge STRING, sources INT64);
// The two steps of a stored rule's path, X -PREMISE-> Y -BRIDGE-> Z. docs/graph.md describes them.
CREATE REL TABLE PREMISE(
    FROM Term TO Term, relation STRING, type INT64, rule STRING, meaning INT64, score DOUBLE,
    trust DOUBLE, alone BOOLEAN);
CREATE REL TABLE BRIDGE(FROM Term TO Term, relation STRING, type INT64, meaning INT64, score DOUBLE);
