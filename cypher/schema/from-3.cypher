// Turns the tables of format 3 into those of format 4. A server declares no tables.
CREATE REL TABLE KIND_OF(FROM Term TO Term);
ALTER TABLE GlossaryEntry ADD source STRING;
CREATE NODE TABLE Convention(
    kg_key STRING PRIMARY KEY, kind STRING, token STRING, meaning STRING, table_name STRING,
    names INT64, example STRING, basis STRING, position INT64, origin STRING);
CREATE NODE TABLE GivenConvention(
    kg_key STRING PRIMARY KEY, source STRING, kind STRING, token STRING, meaning STRING,
    table_name STRING);
ALTER TABLE Token ADD confidence DOUBLE;
ALTER TABLE Token ADD translation_confidence DOUBLE;
ALTER TABLE Token ADD risk DOUBLE;
ALTER TABLE Token ADD compound STRING;
ALTER TABLE Definition ADD english_confidence DOUBLE;
ALTER TABLE Definition ADD japanese_confidence DOUBLE;
ALTER TABLE Definition ADD basis STRING;
ALTER TABLE Definition ADD verified STRING;
CREATE NODE TABLE Edit(
    kg_key STRING PRIMARY KEY, source STRING, table_name STRING, column_name STRING,
    language STRING, text STRING, is_typed BOOLEAN, is_verified BOOLEAN);
ALTER TABLE `Table` ADD declared_keys STRING;
ALTER TABLE `Table` ADD inferred BOOLEAN;
ALTER TABLE `Column` ADD not_null BOOLEAN;
ALTER TABLE `Column` ADD default_value STRING;
ALTER TABLE `Column` ADD allowed STRING;
ALTER TABLE `Column` ADD filled_by STRING;
ALTER TABLE MATCHES ADD part INT64;
ALTER TABLE MATCHES ADD unmatched DOUBLE;
CREATE REL TABLE CORRESPONDS(
    FROM `Table` TO `Table`, score DOUBLE, rank INT64, confident BOOLEAN, accepted BOOLEAN,
    reason STRING);
CREATE NODE TABLE ValueProfile(
    kg_key STRING PRIMARY KEY, kind STRING, base STRING, rows INT64, nulls INT64,
    distinct_count INT64, is_unique BOOLEAN, sampled BOOLEAN, private BOOLEAN, minimum STRING,
    maximum STRING, deciles STRING, codes STRING, formats STRING, characters STRING, lengths STRING,
    notation STRING, origin STRING);
CREATE NODE TABLE Sketch(
    kg_key STRING PRIMARY KEY, hashes BLOB, read_rate DOUBLE, kept_rate DOUBLE, signer STRING,
    origin STRING);
CREATE REL TABLE HAS_PROFILE(FROM `Column` TO ValueProfile);
CREATE REL TABLE REFERS_TO(
    FROM `Column` TO `Column`, basis STRING, score DOUBLE, reason STRING, number INT64,
    position INT64);
ALTER TABLE HYPOTHESIS ADD x_change STRING;
ALTER TABLE HYPOTHESIS ADD y_change STRING;
ALTER TABLE HYPOTHESIS ADD bridge STRING;
ALTER TABLE HYPOTHESIS ADD sources INT64;
