"""The records that the Python API returns. Their fields are the CLI's columns."""

from typing import NamedTuple


class Load(NamedTuple):
    name: str
    kind: str
    size: int  # senses, columns, documents, lines, mentions, seeds or triples
    outcome: str  # loaded, replaced or unchanged
    skipped: int = 0  # pairs whose two terms are the same
    unread: tuple[str, ...] = ()  # a message for each file or page that was left out


class Item(NamedTuple):
    """A line of `status`: a source, a relation or a stored result."""

    name: str
    kind: str
    size: int | None
    detail: str


class Copied(NamedTuple):
    nodes: int
    edges: int


class Recipe(NamedTuple):
    """A query of the cookbook."""

    name: str
    parameters: str
    question: str
    after: str  # the command that stores what it reads
    cypher: str


class Column(NamedTuple):
    table: str
    column: str
    type: str
    description: str


class ColumnProfile(NamedTuple):
    table: str
    column: str
    kind: str  # of value, such as date, money, email or code
    null_share: float | None  # None if the table has no rows
    distinct: int
    values: str  # a code list or a range; empty if they may be personal or secret
    format: str  # of most values: A is capitals, a small letters, 9 a digit
    rows: int
    notes: str  # any of private, unique and sampled


class ForeignKey(NamedTuple):
    """A pair of columns. The pairs of a key of several columns have the same number."""

    table: str
    column: str
    references_table: str
    references_column: str
    basis: str  # declared or found
    score: float
    number: int
    reason: str


class Disambiguation(NamedTuple):
    method: str
    tokens: int
    with_senses: int
    iterations: int
    converged: bool
    log_likelihood: float | None


class TokenSense(NamedTuple):
    table: str
    column: str  # empty for a token of the table's own name
    token: str
    lemma: str | None
    synset: str | None
    probability: float | None
    perplexity: float | None
    kind: str  # word, abbreviation, given, name, function, number, prefix or unknown
    english: str
    japanese: str
    gloss: str | None
    compound: str | None  # the noun of WordNet that the token is part of, such as "free throw"


class Definition(NamedTuple):
    table: str
    column: str
    english: str
    japanese: str
    confidence: float  # in the language that the schema is named in
    unknown: str  # the tokens that nothing explains; they stay as written
    type: str
    description: str
    english_confidence: float
    japanese_confidence: float
    basis: str  # name, key, comment or edit
    allowed: str  # the values that a CHECK or an ENUM lists
    verified: str  # yes, english, japanese or nothing
    stamp: str  # by which `load_dictionary` tells an edited cell from an exported one


class Edit(NamedTuple):
    """What people typed or verified; a language that they left to kg is empty."""

    table: str
    column: str  # empty for the table's own definition
    english: str
    japanese: str
    verified: str


class Edited(NamedTuple):
    """What an edited dictionary changed, in rows."""

    schema: str
    edited: int
    verified: int
    undone: int
    behind: int  # left alone, since they were edited after this file was exported
    described: int  # their description was changed, which is the schema's and is not read


class Description(NamedTuple):
    table: str
    column: str  # empty for the table's own sentence
    sentence: str
    basis: str  # any of edit, comment, name, key, declaration, values and guess
    stamp: str  # by which `load_sentences` tells an edited sentence from an exported one


class Doubt(NamedTuple):
    """A token to look at. With `english` or `japanese` filled in, it is a row of a glossary."""

    token: str
    columns: int
    guess: str
    certainty: float  # that the author would have written the guess
    alternatives: str
    example: str
    english: str = ""
    japanese: str = ""
    reason: str = ""  # unknown, ambiguous, abbreviation, translation or frequent
    risk: float = 0.0  # about how many definitions it is expected to spoil


class Synset(NamedTuple):
    synset: str
    lemma: str
    gloss: str


class Pin(NamedTuple):
    token: str
    english: str
    japanese: str
    synset: str
    table: str  # empty: in any table
    column: str


class Convention(NamedTuple):
    """A habit of a schema's names."""

    kind: str  # language, type, prefix, plain, family, suffix or taught
    token: str
    meaning: str = ""
    table: str = ""  # empty: in any table
    names: int = 0  # how many tables and columns follow it
    example: str = ""
    basis: str = "learned"  # or given


class Match(NamedTuple):
    """A proposal for a source column. With no match, `rank` is None and the target is empty."""

    source_table: str
    source_column: str
    rank: int | None
    target_table: str
    target_column: str
    score: float  # the chance that the row is right
    reason: str

    @property
    def source(self) -> str:
        return f"{self.source_table}.{self.source_column}"

    @property
    def target(self) -> str | None:
        return f"{self.target_table}.{self.target_column}" if self.rank else None


class TableMatch(NamedTuple):
    """A proposal for a source table. With no match, `rank` is None and the target is empty."""

    source_table: str
    target_table: str
    score: float  # the chance that the row is right
    rank: int | None
    reason: str


class Review(NamedTuple):
    """A decision about two columns or, with no column named, about two tables.

    Accepted with one side empty, it says that the other has no match.
    """

    source_table: str
    source_column: str
    target_table: str
    target_column: str
    verdict: str  # accepted or rejected


class Score(NamedTuple):
    """A method's F1 on a gold file, or on a tenth of it by confidence."""

    method: str
    decile: int | None
    columns: int
    f1: float
    confidence: float


class Tag(NamedTuple):
    """A content word of a text, with its likeliest sense if a lexicon has the word."""

    id: str
    word: str
    sense_key: str | None  # of English words
    synset: str | None
    probability: float | None
    lemma: str
    gloss: str | None


class TagScore(NamedTuple):
    """A method's F1 on the instances of a key file, or on a part of them."""

    method: str
    set: str
    part: str  # all, a part of speech, or rare: the instances whose answer is not the first sense
    instances: int
    precision: float
    recall: float
    f1: float


class Statement(NamedTuple):
    """One place where the text states or denies a relation."""

    relation: str
    x: str  # empty if the text does not say what "this" is
    x_change: str  # up, down or empty
    y: str
    y_change: str
    polarity: str  # asserted, hedged or denied
    x_text: str  # the words as written; for a pronoun, those that it stands for
    y_text: str
    document: str
    sentence: str
    context: str  # the earlier sentences, heading or title that it rests on
    position: int  # of the sentence in the document, from 1; 0 is the title
    page: int | None
    sign: int | None  # 1 if more x means more y, -1 if less; only of causation and prevention
    score: float
    pattern: str


class Seed(NamedTuple):
    x: str
    y: str
    score: float
    polarity: str  # asserted, hedged or denied
    sentences: int  # that say so; 0 for a pair from a file


class SeedPattern(NamedTuple):
    pattern: str
    x_slot: int
    score: float
    learned: bool  # by bootstrapping; else the reader found it, or it matches a template
    classes: str


class Rule(NamedTuple):
    pattern: str
    type: int
    x_slot: int
    support: int
    generated: int
    score: float
    classes: str  # of X and of Y; empty if the rule takes any term


class Hypothesis(NamedTuple):
    x: str
    y: str
    score: float
    implicit: str  # S: in one sentence; N4S: never within four adjacent ones; else NS


class Inferred(NamedTuple):
    """A hypothesis, among those of all relations."""

    relation: str
    x: str
    y: str
    score: float
    implicit: str


class Evidence(NamedTuple):
    """One path from x to y, or one sentence that states or denies the pair."""

    pattern: str
    type: int | None
    x_slot: int
    score: float
    bridge: str
    mention: str
    seed: str
    mention_sentence: str
    mention_source: str  # the document, page and number of the sentence
    seed_sentence: str
    seed_source: str
    mention_sense: str = ""  # of the bridging term in that sentence: a synset, and its gloss
    seed_sense: str = ""

    @property
    def senses(self) -> list[str]:
        """The bridging term's, each once."""
        return list(dict.fromkeys(filter(None, (self.mention_sense, self.seed_sense))))


class Step(NamedTuple):
    """One link of a chain, as its quotation has it."""

    x: str
    x_change: str  # up, down or empty
    y: str
    y_change: str  # down too for what is prevented
    sign: int  # 1 if more x means more y, -1 if less
    polarity: str  # asserted or hedged; denied only in a chain against an answer
    sources: int  # the independent documents that say so
    quotation: str  # with the lines that it rests on; empty for a pair from a file of seeds
    document: str  # or the name of the file of seeds
    title: str
    page: int | None
    position: int | None  # of the sentence in the document, from 1; 0 is the title


class Chain(NamedTuple):
    path: str  # such as "tax ↓ → demand ↑ → recession ↓"
    sign: int  # the product of its steps' signs
    score: float
    steps: tuple[Step, ...]


class Answer(NamedTuple):
    """That x, changing so, leads to that change of y."""

    x: str
    x_change: str  # up, down or empty
    y: str
    y_change: str
    basis: str  # stated or inferred
    score: float  # orders the answers of one basis, and is no probability
    sources: int  # the independent documents behind its chains
    path: str  # of its best chain
    kind: str  # cause if y rises or happens; else remedy, blockage or decrease
    disputed: bool
    chains: tuple[Chain, ...]  # the best first
    against: tuple[Chain, ...]  # chains of the opposite sign, and denials


class Rejection(NamedTuple):
    kind: str  # pair, rule, pattern, term or merge
    relation: str = ""
    x: str = ""  # also the term
    y: str = ""
    pattern: str = ""
    type: int = 0  # of a rule; 0 stands for both, as it does for x_slot
    x_slot: int = 0


class Merge(NamedTuple):
    """Two terms that may name one thing."""

    term: str
    synonym: str
    reason: str  # why it is proposed; or accepted or rejected
    term_sentences: int | None = None
    synonym_sentences: int | None = None


class Acceptance(NamedTuple):
    relation: str
    x: str
    y: str


class Recovery(NamedTuple):
    """How many hidden seeds a method has among its best, summed over the folds."""

    method: str
    hidden: int
    recovered: int
    by_fold: str
    lift: float | None  # over the popularity baseline


class Question(NamedTuple):
    """A row of a blind sample. A judge writes yes or no under `correct`."""

    x: str
    y: str
    correct: str = ""


class Precision(NamedTuple):
    method: str
    rank: int
    judged: int
    correct: int
    precision: float
