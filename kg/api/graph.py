"""The Python API. Each method is one command; the work is in the modules that it names."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, Self

from kg import records
from kg.api import (
    checking,
    data,
    loading,
    merging,
    questions,
    relations,
    results,
    schemas,
    sources,
    status,
)
from kg.api.querying import Queries
from kg.errors import InputError, NotFoundError, check_text
from kg.graph import cookbook, steps
from kg.graph.catalog import Catalog, checked_name
from kg.graph.database import at
from kg.graph.values import Rows
from kg.options import (
    MOST_STEPS,
    RULE_METHODS,
    SAMPLE_ROWS,
    SENSE_METHODS,
    RuleOptions,
    SenseOptions,
    check_positive,
)
from kg.output.answers import Answers
from kg.output.listing import Listing
from kg.records import Acceptance, Load, Rejection
from kg.review.migration.options import DIALECT, SqlOptions
from kg.review.migration.records import Code, Filling
from kg.review.options import PROPOSALS
from kg.review.records import ColumnName, Decided, Decision, Finding, Proposal

if TYPE_CHECKING:
    from kg.api.migrating import Migration
    from kg.api.reviewing import Review
    from kg.api.viewing import Scenes
    from kg.view.server import Server


class Graph:
    """A knowledge base. It holds the database only during a call, and each call is atomic.

    `SenseOptions` and `RuleOptions` explain the keywords that choose and tune a method.
    """

    def __init__(self, database: str | Path | None = None) -> None:
        self._database = at(database or os.environ.get("KG_DB") or "kg.db")
        self._queries = Queries(self._database)
        self.path = self._database.path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._queries.close()

    # Loading

    def load_lexicon(
        self,
        path: str | Path | None = None,
        *,
        name: str | None = None,
        encoding: str | None = None,
        schema: str | None = None,
    ) -> Load:
        """Load a glossary, or a wordnet in OMW's tab format; with no path, WordNet 3.0.

        With `schema`, a glossary holds only for that one.
        """
        if path is None:
            if schema is not None:
                raise InputError(f"Name the file of the glossary for {schema!r}.")
            return loading.wordnet(self._database)
        return loading.lexicon(self._database, path, name or "", encoding, schema)

    def load_schema(
        self, source: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> Load:
        """Load DDL, CSV, XLSX or a live database's tables, replacing a schema of that name."""
        return loading.schema(self._database, source, name or "", encoding)

    def load_data(
        self,
        *paths: str | Path,
        name: str | None = None,
        encoding: str | None = None,
        show: Sequence[str] = (),
        header: bool | None = None,
        sample: int = SAMPLE_ROWS,
    ) -> Load:
        """Load a schema with a profile of its rows, from files, folders, a dump or a database.

        `show` names columns, as TABLE.COLUMN with * for any text, whose code list or range is kept
        even if it may be personal. `sample` is the most rows to read from a table of a server.
        """
        return data.load(self._database, paths, name or "", encoding, header, sample, show)

    def load_text(
        self,
        *paths: str | Path,
        name: str | None = None,
        encoding: str | None = None,
        scheduler: str | None = None,
        shared_folder: str | Path | None = None,
    ) -> list[Load]:
        """Load documents from files and folders: each path as a source, or all as one `name`.

        With an `encoding` and no `name`, a file in a loaded folder joins that folder's source.
        With the address of a Dask `scheduler`, its workers read, parse and count.
        """
        return loading.text(self._database, paths, name, encoding, scheduler, shared_folder)

    def load_synonyms(
        self, path: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> Load:
        """Load rows of term and synonym, which the text's terms are merged by."""
        return loading.synonyms(self._database, path, name or "", encoding)

    def load_patterns(
        self,
        path: str | Path,
        relation: str,
        *,
        name: str | None = None,
        encoding: str | None = None,
    ) -> Load:
        """Define a relation, or extend one, by patterns such as "X treats Y" or example pairs."""
        checked_name("relation", relation)
        return loading.patterns(self._database, path, relation, name or "", encoding)

    def load_mentions(
        self, path: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> Load:
        """Load rows of x, pattern, y and an optional count."""
        return loading.pair_file(self._database, "mentions", path, "", name or "", encoding)

    def load_seeds(
        self,
        path: str | Path,
        relation: str,
        *,
        name: str | None = None,
        encoding: str | None = None,
    ) -> Load:
        """Load rows of x and y as known pairs of the relation."""
        checked_name("relation", relation)
        return loading.pair_file(self._database, "seeds", path, relation, name or "", encoding)

    def load_triples(
        self, path: str | Path, *, name: str | None = None, encoding: str | None = None
    ) -> Load:
        """Load rows of head, relation and tail, each as a mention and as a seed."""
        return loading.pair_file(self._database, "triples", path, "", name or "", encoding)

    def join_synonyms(self, on: bool = True) -> None:
        """Whether the text's terms of one sense are merged, as they are in a new database."""
        self._answer(loading.join_synonyms, bool(on))

    def merges(self, *, decided: bool = False) -> Listing[records.Merge]:
        """Pairs of terms that may name one thing; or those that you accepted or rejected."""
        return self._answer(merging.decided if decided else merging.proposed)

    def merge_terms(self, term: str, synonym: str, *, undo: bool = False) -> records.Merge:
        """Make one term another name of the other, for good."""
        return merging.accept(self._database, term, synonym, undo)

    def reject_merge(self, x: str, y: str, *, undo: bool = False) -> Rejection:
        """Keep two terms apart: they are not one thing, nor is one a kind of the other."""
        return merging.reject(self._database, x, y, undo)

    # The names of a schema

    def columns(self, name: str) -> Listing[records.Column]:
        """The columns of a schema, as loaded."""
        return self._answer(schemas.columns, name)

    def profile(self, name: str) -> Listing[records.ColumnProfile]:
        """What each column holds, from the rows that `load_data` read."""
        return self._answer(data.profile, name)

    def keys(self, name: str) -> Listing[records.ForeignKey]:
        """The foreign keys of a schema: declared, or found from names and values."""
        return self._answer(data.keys, name)

    def disambiguate(
        self,
        name: str,
        *,
        method: str = SenseOptions.method,
        context_width: float | None = None,
        sense_width: float | None = None,
        neighbours: int = SenseOptions.neighbours,
        tolerance: float = SenseOptions.tolerance,
        max_iterations: int | None = None,
    ) -> records.Disambiguation:
        """Write sense probabilities onto a schema's tokens."""
        options = SenseOptions(
            method, context_width, sense_width, neighbours, tolerance, max_iterations
        )
        return self._answer(schemas.disambiguate, name, options)

    def senses(self, name: str) -> Listing[records.TokenSense]:
        """The best sense of each token, by the method that the schema was last given."""
        return self._answer(schemas.senses, name)

    def dictionary(self, name: str) -> Listing[records.Definition]:
        """Each column in English and Japanese, with the F1 to expect of it."""
        return self._answer(schemas.dictionary, name)

    def load_dictionary(
        self, path: str | Path, schema: str, *, encoding: str | None = None, store: bool = True
    ) -> records.Edited:
        """Keep what people changed or verified in an exported dictionary: all of it or none.

        Without `store`, the changes are only counted.
        """
        from kg.api import editing

        return editing.load(self._database, path, schema, encoding, store)

    def describe(self, name: str, *, language: str = "english") -> Listing[records.Description]:
        """A sentence for each table and column, in which every guess is marked."""
        from kg.api import describing

        return self._answer(describing.describe, name, language)

    def load_sentences(
        self, path: str | Path, schema: str, *, encoding: str | None = None, store: bool = True
    ) -> int:
        """Keep the sentences that people changed in an export of `describe`; give how many.

        Without `store`, they are only counted.
        """
        from kg.api import describing

        return describing.load(self._database, path, schema, encoding, store)

    def publish(
        self, name: str, output: str | Path, *, format: str | None = None, language: str = "english"
    ) -> Path:
        """Write the dictionary as html, markdown, dbt, dbml or mermaid; give the file to open.

        With no `format`, the suffix of `output` sets it, and a folder gets the site.
        """
        from kg.api import publishing

        return publishing.publish(self._database, name, Path(output), format, language)

    def edits(self, name: str) -> Listing[records.Edit]:
        """The definitions that people typed or verified. They outlive reloads and drops."""
        from kg.api import editing

        return self._answer(editing.listed, name)

    def unedit(
        self, name: str, *, table: str = "", column: str = "", everything: bool = False
    ) -> int:
        """Undo the edits and marks of a table, a column or both; give how many names had some."""
        from kg.api import editing

        return self._answer(editing.undo, name, table, column, everything)

    def comments(self, name: str, language: str = "english") -> list[str]:
        """COMMENT ON statements for the tables and columns that have no comment yet."""
        return self._answer(schemas.comments, name, language)

    def doubts(self, name: str) -> Listing[records.Doubt]:
        """The tokens to check, by how many definitions each is expected to spoil."""
        return self._answer(schemas.doubts, name)

    def lookup(self, word: str) -> Listing[records.Synset]:
        """The synsets of an English or Japanese word, from which to choose a pin."""
        if not (synsets := self._answer(schemas.lookup, word)):
            raise NotFoundError(f"No lexicon has the word {word!r}; try its dictionary form.")
        return synsets

    def pin(
        self,
        name: str,
        token: str,
        *,
        english: str = "",
        japanese: str = "",
        synset: str = "",
        table: str = "",
        column: str = "",
    ) -> records.Pin:
        """Fix what a token means in a schema, or in only one of its tables or columns."""
        from kg.schemas.dictionary import decisions

        pin = records.Pin(token, english.strip(), japanese.strip(), synset.lower(), table, column)
        check_text(*pin)
        with results.deciding(self._database) as catalog:
            return decisions.pin(catalog, name, pin)

    def unpin(self, name: str, token: str, *, table: str = "", column: str = "") -> None:
        """Remove the pin of a token at exactly this place."""
        from kg.schemas.dictionary import decisions

        with results.deciding(self._database) as catalog:
            decisions.unpin(catalog, name, token, table, column)

    def pins(self, name: str) -> Listing[records.Pin]:
        """A schema's pins. They stay when the schema is reloaded or dropped."""
        return self._answer(schemas.pins, name)

    def conventions(self, name: str) -> Listing[records.Convention]:
        """A schema's language, prefixes and other habits, as its names were read by them."""
        return self._answer(schemas.conventions, name)

    def set_convention(
        self, name: str, kind: str, token: str, *, meaning: str = "", table: str = ""
    ) -> records.Convention:
        """Say that letters are a `prefix`, a `type` or `plain`, or give the `language`."""
        from kg.schemas.decoding import stored

        check_text(token, meaning, table)
        with results.deciding(self._database) as catalog:
            return stored.correct(catalog, name, records.Convention(kind, token, meaning, table))

    def forget_convention(self, name: str, kind: str, token: str, *, table: str = "") -> None:
        """Undo `set_convention`."""
        from kg.schemas.decoding import stored

        with results.deciding(self._database) as catalog:
            stored.forget(catalog, name, records.Convention(kind, token, table=table))

    # The mapping of two schemas

    def match(self, source: str, target: str, *, top: int | None = None) -> Listing[records.Match]:
        """The confident mapping, or with `top` that many proposals for every source column."""
        return self._answer(schemas.match, source, target, top)

    def match_tables(
        self, source: str, target: str, *, top: int | None = None
    ) -> Listing[records.TableMatch]:
        """The tables that correspond, or with `top` that many proposals for every source table."""
        return self._answer(schemas.match_tables, source, target, top)

    def decide(
        self,
        source: str,
        target: str,
        *,
        accept: Iterable[tuple[ColumnName, ColumnName]] = (),
        reject: Iterable[tuple[ColumnName, ColumnName]] = (),
        no_match: Iterable[ColumnName] = (),
        undo: Iterable[ColumnName] = (),
        accept_tables: Iterable[tuple[str, str]] = (),
        reject_tables: Iterable[tuple[str, str]] = (),
        exclude_tables: Iterable[str] = (),
        exclude_targets: Iterable[str] = (),
        undo_tables: Iterable[str] = (),
    ) -> Decided:
        """Store decisions, all or none. `undo` and `undo_tables` first forget earlier ones.

        `exclude_tables` are source tables with no counterpart, and `exclude_targets` target ones.
        """
        return self._review(source, target).decide(
            accept=accept,
            reject=reject,
            no_match=no_match,
            undo=undo,
            accept_tables=accept_tables,
            reject_tables=reject_tables,
            exclude_tables=exclude_tables,
            exclude_targets=exclude_targets,
            undo_tables=undo_tables,
        )

    def load_decisions(
        self,
        source: str,
        target: str,
        file: str | Path,
        *,
        restore: bool = False,
        accept_all: bool = False,
        store: bool = True,
        encoding: str | None = None,
    ) -> Decided:
        """Store the decisions of a CSV or XLSX file, all or none.

        `restore` keeps those about columns that the schemas lack. `accept_all` reads a known
        mapping, which has no decision column. Without `store`, they are only counted.
        """
        review = self._review(source, target)
        return review.load(file, encoding, restore=restore, accept_all=accept_all, store=store)

    def decisions(self, source: str, target: str) -> Listing[Decision]:
        """What was decided. Decisions stay when a schema is reloaded or dropped."""
        return Listing.of(Decision, self._review(source, target).decisions().listed())

    def sheet(
        self,
        source: str,
        target: str,
        *,
        top: int = PROPOSALS,
        tables: bool = False,
        table: str | None = None,
    ) -> Listing[Proposal]:
        """The best proposals for each source column, and the decisions so far.

        With `tables`, those for each source table. With `table`, for it and for its columns.
        """
        return self._review(source, target).sheet(top, tables, table)

    def review(
        self,
        source: str,
        target: str,
        *,
        top: int = PROPOSALS,
        tables: bool = False,
        table: str | None = None,
        ask: Callable[[], str] = lambda: input("> "),
        show: Callable[[str], None] = print,
    ) -> Decided:
        """Ask about each undecided column, and store each answer at once.

        With `tables`, ask about each table. With `table`, about it and then about its columns.
        """
        return self._review(source, target).ask(top, tables, table, ask, show)

    def report(self, source: str, target: str, *, only: str | None = None) -> Listing[Finding]:
        """Unmapped columns, conflicts of type, and changes since the previous dumps."""
        return self._review(source, target).report(only)

    def export_mapping(
        self,
        source: str,
        target: str,
        output: str | Path | None = None,
        *,
        form: str | None = None,
        dialect: str | None = None,
        source_namespace: str | None = None,
        target_namespace: str | None = None,
        skip_existing: bool = False,
        accepted_only: bool = False,
    ) -> None:
        """Write the confident mapping to a file, in the form that its suffix names, or stdout.

        The keywords after `form` are for SQL. `dialect` is postgres unless it is given.
        """
        path = None if output is None else Path(output)
        self.check_output(path)
        sql = SqlOptions(dialect, source_namespace, target_namespace, skip_existing, accepted_only)
        self._migration(source, target).export(path, form, sql)

    def fill(
        self,
        source: str,
        target: str,
        column: ColumnName,
        *,
        value: str | float | None = None,
        sql: str | None = None,
        null: bool = False,
        source_table: str | None = None,
        dialect: str = DIALECT,
    ) -> None:
        """Give a target column a lasting constant, or an expression in the SQL of `dialect`."""
        self._migration(source, target).fill(column, value, sql, null, source_table, dialect)

    def unfill(
        self, source: str, target: str, column: ColumnName, *, source_table: str | None = None
    ) -> None:
        """Forget what a target column was given: for one source table, or else for all."""
        self._migration(source, target).unfill(column, source_table)

    def fills(self, source: str, target: str) -> Listing[Filling]:
        """The required target columns that have no source, and then those given or numbered."""
        return self._migration(source, target).fills()

    def recode(
        self,
        source: str,
        target: str,
        column: ColumnName,
        into: ColumnName,
        codes: Mapping[str, str | None],
    ) -> None:
        """Say what some codes of a source column become in a target column. None is NULL."""
        self._migration(source, target).recode(column, into, codes)

    def unrecode(self, source: str, target: str, column: ColumnName, into: ColumnName) -> None:
        """Forget the codes that were given for a pair of columns."""
        self._migration(source, target).unrecode(column, into)

    def codes(self, source: str, target: str) -> Listing[Code]:
        """How the migration maps codes, as suggested or decided."""
        return self._migration(source, target).codes()

    # The senses of running text

    def tag(
        self,
        path: str | Path,
        *,
        encoding: str | None = None,
        method: str = SenseOptions.method,
        context_width: float | None = None,
        sense_width: float | None = None,
        neighbours: int = SenseOptions.neighbours,
        tolerance: float = SenseOptions.tolerance,
        max_iterations: int | None = None,
    ) -> Listing[records.Tag]:
        """The sense of each content word in documents, or of each instance in all-words XML."""
        from kg.api import tagging

        options = SenseOptions(
            method, context_width, sense_width, neighbours, tolerance, max_iterations
        )
        return tagging.tag_file(self._database, path, encoding, options)

    def tag_text(
        self,
        text: str,
        *,
        method: str = SenseOptions.method,
        context_width: float | None = None,
        sense_width: float | None = None,
        neighbours: int = SenseOptions.neighbours,
        tolerance: float = SenseOptions.tolerance,
        max_iterations: int | None = None,
    ) -> Listing[records.Tag]:
        """As `tag`, for a string."""
        from kg.api import tagging

        options = SenseOptions(
            method, context_width, sense_width, neighbours, tolerance, max_iterations
        )
        return tagging.tag_text(self._database, text, options)

    def score_tags(
        self,
        path: str | Path,
        methods: Sequence[str] = SENSE_METHODS[:1],
        *,
        key: str | Path | None = None,
        encoding: str | None = None,
    ) -> Listing[records.TagScore]:
        """Each method's F1 on all-words XML, beside that of WordNet's first sense."""
        from kg.api import tagging

        return tagging.score(self._database, path, methods, key, encoding)

    # Relations

    def statements(
        self, relation: str | None = None, *, about: str | None = None
    ) -> Listing[records.Statement]:
        """Each place where the text states or denies a relation, in the order of the documents."""
        return self._answer(relations.statements, relation, about)

    def seeds(
        self, relation: str, *, denied: bool = False, evidence: bool = False
    ) -> Listing[records.Seed]:
        """The pairs that a file gives or the text states; or those that the text denies."""
        return self._answer(relations.seeds, relation, denied, evidence)

    def patterns(self, relation: str) -> Listing[records.SeedPattern]:
        """The patterns by which the text states a relation: the given ones, and those learned."""
        return self._answer(relations.patterns, relation)

    def rules(
        self,
        relation: str,
        *,
        method: str = RuleOptions.method,
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> Listing[records.Rule]:
        """The rules of a relation, best first."""
        options = RuleOptions(method, classes, patterns, min_support, bridges)
        return self._answer(relations.rules, relation, options)

    def infer(
        self,
        relation: str,
        *,
        top: int | None = None,
        implicit: str | None = None,
        about: str | None = None,
        source: str | Sequence[str] = (),
        across: bool = False,
        evidence: bool = False,
        method: str = RuleOptions.method,
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> Listing[records.Hypothesis]:
        """The pairs that the rules generate and that are neither stated nor denied, best first."""
        options = RuleOptions(method, classes, patterns, min_support, bridges)
        filters = (implicit, about, source, across)
        return self._answer(relations.infer, relation, options, top, *filters, evidence)

    def infer_all(
        self,
        *,
        top: int = 20_000,
        method: str = RuleOptions.method,
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> Listing[records.Inferred]:
        """The best `top` hypotheses of every relation, much sooner than by `infer` on each."""
        options = RuleOptions(method, classes, patterns, min_support, bridges)
        return self._answer(relations.infer_all, options, top)

    def explain(
        self,
        relation: str,
        x: str,
        y: str,
        *,
        method: str = "",
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> Listing[records.Evidence]:
        """The rules, bridging terms and sentences behind a pair; by default, of the last rules."""
        options = None
        if method or classes or patterns or min_support is not None or bridges:
            options = RuleOptions(
                method or RuleOptions.method, classes, patterns, min_support, bridges
            )
        return self._answer(relations.explain, relation, x, y, options)

    # Questions

    def ask_causes(
        self,
        term: str,
        *,
        change: str = "",
        steps: int = MOST_STEPS,
        source: str | Sequence[str] = (),
        across: bool = False,
        top: int | None = None,
    ) -> Answers:
        """What leads to the term, or with `change` to its going up or down.

        In every question, `source` names the sources, folders or documents to use, and `across`
        keeps the answers that no one document holds whole.
        """
        return self._answer(
            questions.ask, lambda q: q.causes(term, change, steps), top, source, across
        )

    def ask_effects(
        self,
        term: str,
        *,
        change: str = "",
        steps: int = MOST_STEPS,
        source: str | Sequence[str] = (),
        across: bool = False,
        top: int | None = None,
    ) -> Answers:
        """What the term leads to, or with `change` its going up or down."""
        return self._answer(
            questions.ask, lambda q: q.effects(term, change, steps), top, source, across
        )

    def ask_remedies(
        self,
        term: str,
        *,
        steps: int = MOST_STEPS,
        source: str | Sequence[str] = (),
        across: bool = False,
        top: int | None = None,
    ) -> Answers:
        """What lowers the term or one of its causes, less what only stands in the way."""
        return self._answer(questions.ask, lambda q: q.remedies(term, steps), top, source, across)

    def ask_link(
        self,
        x: str,
        y: str,
        *,
        steps: int = MOST_STEPS,
        source: str | Sequence[str] = (),
        across: bool = False,
        top: int | None = None,
    ) -> Answers:
        """The chains from x to y, each as an answer."""
        return self._answer(questions.ask, lambda q: q.link(x, y, steps), top, source, across)

    def brief(
        self,
        term: str | None = None,
        *,
        output: str | Path,
        top: int = 10,
        language: str | None = None,
    ) -> int:
        """Write a report on a term or on all the documents, and give its number of findings.

        The file's suffix sets the format: .html, .md, .docx or .xlsx. Each part lists its best
        `top` findings. The headings are in the documents' language, or in `language`.
        """
        from kg.api import briefing

        self.check_output(Path(output))
        return briefing.write(self._database, term, Path(output), top, language)

    # Checking a relation

    def accept_pair(self, relation: str, x: str, y: str, *, undo: bool = False) -> Acceptance:
        """Mark a pair as right, in place of any rejection of it. No score changes."""
        return checking.accept(self._database, Acceptance(relation, x, y), undo)

    def acceptances(
        self, relation: str | None = None, *, evidence: bool = False
    ) -> Listing[Acceptance]:
        return self._answer(checking.accepted, relation, evidence)

    def reject_pair(self, relation: str, x: str, y: str, *, undo: bool = False) -> Rejection:
        """Rule out a seed or a hypothesis, and retract what rested on it."""
        return checking.reject(self._database, Rejection("pair", relation, x, y), undo)

    def reject_term(self, term: str, *, undo: bool = False) -> Rejection:
        """Keep a term out of every seed, rule and hypothesis."""
        return checking.reject(self._database, Rejection("term", x=term), undo)

    def reject_rule(
        self, relation: str, pattern: str, *, type: int = 0, x_slot: int = 0, undo: bool = False
    ) -> Rejection:
        """Rule out a pattern's rules: all four, or those of one type or slot."""
        rule = Rejection("rule", relation, pattern=pattern, type=type, x_slot=x_slot)
        return checking.reject(self._database, rule, undo)

    def reject_pattern(self, relation: str, pattern: str, *, undo: bool = False) -> Rejection:
        """Say that a pattern of the text does not state the relation."""
        return checking.reject(
            self._database, Rejection("pattern", relation, pattern=pattern), undo
        )

    def rejections(self) -> Listing[Rejection]:
        return self._answer(lambda catalog: Listing.of(Rejection, sorted(catalog.rejections)))

    def recovery(
        self,
        relation: str,
        methods: Sequence[str] = RULE_METHODS,
        *,
        folds: int = 5,
        best: int = 1000,
        seed: int = 0,
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> Listing[records.Recovery]:
        """Hide each fold of the seeds in turn, and count those among each method's `best`."""
        chosen = _for_each(methods, classes, patterns, min_support, bridges)
        return self._answer(checking.recovery, relation, chosen, folds, best, seed)

    def rankings(
        self,
        relation: str,
        methods: Sequence[str] = RULE_METHODS[:1],
        *,
        best: int = 1000,
        implicit: str | None = None,
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> dict[str, list[tuple[str, str]]]:
        """The best pairs of each method, and of the popularity baseline."""
        chosen = _for_each(methods, classes, patterns, min_support, bridges)
        return checking.rankings(self._database, relation, chosen, best, implicit)

    def sample(
        self,
        relation: str,
        size: int,
        methods: Sequence[str] = RULE_METHODS[:1],
        *,
        seed: int = 0,
        best: int = 1000,
        implicit: str | None = None,
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> Listing[records.Question]:
        """A blind sample: `size` of the best of each method and of the baseline, shuffled."""
        check_positive("sample", size)
        chosen = _for_each(methods, classes, patterns, min_support, bridges)
        ranked = checking.rankings(self._database, relation, chosen, best, implicit)
        return checking.sample(ranked, size, seed)

    def precision(
        self,
        relation: str,
        labels: str | Path,
        methods: Sequence[str] = RULE_METHODS[:1],
        *,
        plot: str | Path | None = None,
        encoding: str | None = None,
        best: int = 1000,
        implicit: str | None = None,
        classes: str = "",
        patterns: str = "",
        min_support: int | None = None,
        bridges: str = "",
    ) -> Listing[records.Precision]:
        """Precision by rank, from a sample whose column `correct` has been filled in."""
        self.check_output(Path(plot) if plot else None)
        answers = checking.read_answers(labels, encoding, plot)
        chosen = _for_each(methods, classes, patterns, min_support, bridges)
        ranked = checking.rankings(self._database, relation, chosen, best, implicit)
        return checking.precision(relation, ranked, answers, plot)

    # Cypher and the view

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        top: int | None = None,
        timeout: float | None = None,
    ) -> Rows:
        """Run a Cypher statement, or the cookbook's query of that name.

        Only with `write` may it change the graph, touch files or hold several statements; the
        rows are then the last one's. It is stopped after `timeout` seconds.
        """
        return self._queries.run(cypher, parameters or {}, write, top, timeout)

    def cookbook(self) -> Listing[records.Recipe]:
        """The queries that `query` runs by name."""
        return Listing.of(records.Recipe, cookbook.recipes().values())

    def view(
        self,
        *place: str,
        parameters: Mapping[str, Any] | None = None,
        top: int | None = None,
        port: int = 0,
    ) -> Server:
        """A server for the page at its `url`, which runs within a `with` block."""
        from kg.api import routes

        state = {"place": place, "parameters": dict(parameters or {}), "top": top}
        return routes.server(self, self._scenes, state, port)

    def save_view(
        self,
        output: str | Path,
        *place: str,
        parameters: Mapping[str, Any] | None = None,
        top: int | None = None,
    ) -> None:
        """Write a view as one HTML file, SVG, PNG or GraphML, by the file's suffix."""
        self.check_output(Path(output))
        self._scenes.save(Path(output), place, parameters, top)

    # The knowledge base as a whole

    def status(self) -> Listing[records.Item]:
        """The sources, the relations and the stored results."""
        return self._answer(lambda catalog: Listing.of(records.Item, status.items(catalog)))

    def drop(self, name: str) -> list[str]:
        """Remove a source, or a relation's seed files, with what was computed from it."""
        return sources.drop(self._database, name)

    def copy(self, target: str | Path) -> records.Copied:
        """Copy everything, decisions and results included, to an empty file or server."""
        from kg.graph import copying

        with copying.read(self._database) as contents:
            return copying.write(contents, at(target), self.path)

    def backup(self, path: str | Path) -> records.Copied:
        """Write everything to a ZIP of Parquet files, which any later kg restores on any engine."""
        from kg.graph import backups, copying

        if (path := Path(path)).suffix.lower() != ".zip":
            raise InputError(f"{path}: end the backup's name in .zip.")
        self.check_output(path)
        with copying.read(self._database) as contents:
            return backups.write(contents, path, self.path)

    def restore(self, path: str | Path) -> records.Copied:
        """Fill this database, which must be new or empty, from a backup."""
        from kg.graph import backups, copying

        with backups.read(Path(path)) as contents:
            return copying.write(contents, self._database, Path(path))

    def check_output(self, output: Path | None) -> None:
        """Refuse to write over the database, or over any file that was loaded into it."""
        if output is not None:
            sources.check_output(self._database, output)

    def _answer[T, **P](
        self, work: Callable[Concatenate[Catalog, P], T], *arguments: P.args, **keywords: P.kwargs
    ) -> T:
        return steps.answer(self._database, lambda catalog: work(catalog, *arguments, **keywords))

    def _review(self, source: str, target: str) -> Review:
        from kg.api.reviewing import Review

        return Review(self._database, source, target)

    def _migration(self, source: str, target: str) -> Migration:
        from kg.api.migrating import Migration

        return Migration(self._database, source, target)

    @property
    def _scenes(self) -> Scenes:
        from kg.api.viewing import Scenes

        return Scenes(self._database, self._queries)


def _for_each(
    methods: Sequence[str], classes: str, patterns: str, min_support: int | None, bridges: str
) -> list[RuleOptions]:
    return [
        RuleOptions(method, classes, patterns, min_support, bridges)
        for method in dict.fromkeys(methods)
    ]
