// Turns the tables of format 2 into those of format 3. A server declares no tables.
CREATE REL TABLE PREMISE(
    FROM Term TO Term, relation STRING, type INT64, rule STRING, meaning INT64, score DOUBLE,
    trust DOUBLE, alone BOOLEAN);
CREATE REL TABLE BRIDGE(FROM Term TO Term, relation STRING, type INT64, meaning INT64, score DOUBLE);
CREATE NODE TABLE Setting(kg_key STRING PRIMARY KEY, state STRING);
ALTER TABLE `Table` ADD sql_namespace STRING;
ALTER TABLE Document ADD reading STRING;
ALTER TABLE Document ADD reader INT64;
ALTER TABLE Sentence ADD reading STRING;
ALTER TABLE Sentence ADD reader INT64;
ALTER TABLE HAS_SENTENCE ADD opens STRING;
CREATE REL TABLE STATEMENT(
    FROM Term TO Term, relation STRING, x_change STRING, y_change STRING, polarity STRING,
    sign INT64, seed STRING, score DOUBLE, weight DOUBLE, pattern STRING, x_slot INT64,
    by_reader BOOLEAN, x_text STRING, y_text STRING, x_start INT64, y_start INT64, document STRING,
    position INT64, page INT64, sentence STRING, text STRING, context STRING, first_synset STRING,
    first_meaning INT64, second_synset STRING, second_meaning INT64, rejected BOOLEAN);
CREATE NODE TABLE Fragment(
    kg_key STRING PRIMARY KEY, relation STRING, x STRING, y STRING, x_change STRING,
    y_change STRING, polarity STRING, sign INT64, score DOUBLE, x_text STRING, y_text STRING,
    document STRING, position INT64, page INT64, text STRING, context STRING);
