"""The content words of English sentences, each with the lemma under which WordNet has it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kg.documents.parsing.english import lexicon, model
from kg.loaders.all_words import PARTS_OF_SPEECH, Word

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

LONGEST = 5  # tokens in an entry of several words
# By the start of a Penn tag.
_UNIVERSAL = {
    **{"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "AF": "ADJ", "RB": "ADV", "MD": "VERB"},
    **{"DT": "DET", "PD": "DET", "WD": "DET", "EX": "DET", "PR": "PRON", "WP": "PRON"},
    **{"CD": "NUM", "IN": "ADP", "TO": "PRT", "RP": "PRT", "PO": "PRT", "CC": "CONJ", "WR": "ADV"},
}
_FIELDS = dict(zip(PARTS_OF_SPEECH, lexicon.Entry._fields, strict=False))
_CLITICS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}


def read(texts: Sequence[str]) -> Iterator[list[tuple[Word, bool]]]:
    """The words of each sentence, and whether each is a content word."""
    plain = (text.replace("’", "'") for text in texts)
    for doc in model.load().pipe(plain, batch_size=64):
        yield list(_words(doc))


def _words(doc: Doc) -> Iterator[tuple[Word, bool]]:
    at = 0
    while at < len(doc):
        spans = (doc[at:stop] for stop in range(min(at + LONGEST, len(doc)), at + 1, -1))
        word, size = next(((w, len(s)) for s in spans if (w := _compound(s))), (None, 1))
        yield (word, True) if word else _single(doc[at])
        at += size


def _single(token: Token) -> tuple[Word, bool]:
    pos = _UNIVERSAL.get(token.tag_[:2], "X" if token.text.isalnum() else ".")
    lemma = _CLITICS.get(token.lower_) if pos == "VERB" else None
    lemma = lemma or _lemma(token.lower_, pos, token.tag_)
    is_content = (
        pos in PARTS_OF_SPEECH
        and token.tag_[:2] not in ("MD", "WR")
        and token.dep_ not in ("aux", "auxpass", "neg", "prt")
        and any(map(str.isalpha, token.text))
    )
    if is_content and pos == "VERB":
        particles = (f"{lemma} {each.lower_}" for each in token.children if each.dep_ == "prt")
        lemma = next((phrasal for phrasal in particles if _uses(phrasal, pos)), lemma)
    if is_content and not lemma:  # the tagger may have mistaken a word that WordNet has
        others = ((_lemma(token.lower_, other, token.tag_), other) for other in PARTS_OF_SPEECH)
        lemma, pos = next((each for each in others if each[0]), (None, pos))
    return Word(token.text, lemma or token.lower_, pos), is_content


def _compound(span: Span) -> Word | None:
    """An entry such as "blood pressure" or "take place", if the words form one phrase."""
    heads = [t for t in span if t.head == t or not span.start <= t.head.i < span.end]
    first, last, text = span[0], span[-1], span.text.lower()
    if len(heads) != 1 or first.tag_ == "DT":
        return None
    [head] = heads
    pos = _UNIVERSAL.get(head.tag_[:2], "")
    options = []
    if pos == "NOUN" or not any(token.whitespace_ for token in span[:-1]):
        before, tag = text[: -len(last.lower_)], last.tag_
        for each in dict.fromkeys([before, before.replace("-", " ")]):
            options += [(_lemma(last.lower_, p, tag, each), p) for p in (pos, "NOUN", "ADJ")]
    elif pos == "VERB" and head == first and last.tag_[:2] == "NN" and last.n_rights == 0:
        verb = _lemma(first.lower_, pos, first.tag_)
        options.append((f"{verb}{text[len(first.lower_) :]}", pos))
    elif pos in ("ADP", "ADV") and len(list(head.subtree)) == len(span):
        options.append((text, "ADV"))
    return next((Word(span.text, w, p) for w, p in options if w and _uses(w, p)), None)


def _lemma(word: str, pos: str, tag: str, before: str = "") -> str | None:
    """The commonest entry of which the word can be a form; only an inflected tag allows another."""
    if tag in ("NN", "NNP", "VB", "JJ", "RB") and _uses(before + word, pos):
        return before + word
    forms = sorted(before + f for f in lexicon.base_forms(word, PARTS_OF_SPEECH.get(pos, "")))
    inflected_verb = pos == "VERB" and tag in ("VBD", "VBG", "VBN", "VBZ")
    known = [form for form in forms if _uses(form, pos)]
    return max(
        known, key=lambda form: (inflected_verb and form != word, _uses(form, pos)), default=None
    )


def _uses(lemma: str, pos: str) -> int:
    return getattr(lexicon.entry(lemma), _FIELDS[pos]) if pos in _FIELDS else 0
