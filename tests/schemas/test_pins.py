"""A pin always holds, keeps the word whose sense it gives, and spoils nothing else."""

import random

import numpy as np
import pytest

import kg
from kg.base.names import Name, key
from kg.lexicon import lexicon
from kg.options import SenseOptions
from kg.schemas.decoding.given import Given
from kg.schemas.dictionary import compiling, confidence
from kg.schemas.senses import by_decoding, by_paper
from kg.schemas.senses.analysis import answers

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

MEETING, PROGRAM, DISC, CUSTOMER = "08385009-n", "06355894-n", "03079230-n", "09984659-n"
LECTURE, FRUIT = "00892861-n", "07765073-n"
METHODS = ["adaptive", "kde"]


def defined(columns, *given, method="adaptive"):
    """Each column's tokens with their options, and its definition."""
    names = [Name("", "t", 0), *(Name("", column, 0) for column in columns)]
    adaptive = method == "adaptive"
    analyse = by_decoding.analyse if adaptive else by_paper.analyse
    analysis = analyse(names, lexicon.Installed(), given, SenseOptions(method=method))
    chosen = answers(analysis, by_reading=adaptive)
    options = iter(chosen.option)
    tokens = [[(token, next(options)) for token in name] for name in analysis.tokens]
    known = compiling.known(names, {}, {})
    rows = compiling.compiled(known, analysis, chosen, None, adaptive).definitions
    return tokens[1:], rows.to_pylist()[1:]


def english(columns, *given, method="adaptive"):
    return [row["english"] for row in defined(columns.split(), *given, method=method)[1]]


def pin(token, english="", **more):
    return Given(token, english, is_pin=True, **more)


@pytest.mark.parametrize(
    ("columns", "given", "expected"),
    [
        ("TXJUUSHO KOKYAKU_CD", pin("tx", "text"), ["text address", "customer code"]),
        ("TXJUUSHO KOKYAKU_CD", Given("tx", "text"), ["text address", "customer code"]),
        ("SQJUUSHO SQ_NO", pin("sq", "sequence"), ["sequence address", "sequence number"]),
        ("SHOHIZEIGAKU", pin("gaku", "sum"), ["consumption tax sum"]),
        ("消費税額", pin("額", "sum"), ["consumption tax sum"]),
        ("custid width valid", pin("id", "key"), ["customer key", "width", "valid"]),
        ("birthday day", pin("day", "hour"), ["birthday", "hour"]),
        ("birthday day", pin("day", "hour", column="birthday"), ["birth hour", "day"]),
        ("birthday", pin("day", "hour"), ["birth hour"]),
        ("birthday", Given("day", "hour"), ["birthday"]),
        ("item_cd", pin("cd", "CD"), ["item CD"]),
        ("a_b_c_d_e_name", pin("abcde", "grade"), ["grade name"]),
    ],
)
def test_where_a_meaning_holds(columns, given, expected):
    assert english(columns, given) == expected


def test_a_pin_overrides_a_glossary_entry_around_it():
    assert english("cust_no", Given("custno", "account"), pin("no", "key")) == ["customer key"]


def test_a_pin_joins_tokens_only_in_its_place():
    columns = ["cust_no", "old_cust_no"]
    tokens, _ = defined(columns, pin("custno", "account", column="cust_no"))
    assert [[token for token, _ in name] for name in tokens] == [
        [("custno", 0, 7)],
        [("old", 0, 3), ("cust", 4, 8), ("no", 9, 11)],
    ]


def test_the_papers_method_cuts_and_joins_for_pins():
    given = pin("tx", "text"), pin("custno", "account")
    assert english("txname cust_no", *given, method="kde") == ["text name", "account"]


PARTS = "tx sq cd no id am kbn gaku juusho shiire order date xq 2 1st 額 コード ｶﾅ ß"
MEANINGS = [
    ("pallet", "", ""),
    ("ID", "", ""),
    ("of", "", ""),
    ("wooden crate", "木箱", FRUIT),
    ("", "荷台", ""),
    ("", "ぬるぽん", MEETING),
    ("", "", CUSTOMER),
]


@pytest.mark.parametrize("seed", range(8))
def test_random_pins_hold_among_random_glossary_entries(seed):
    choose = random.Random(seed)

    def name():
        case = choose.choice([str.upper, str.lower, str.title])
        return choose.choice(["", "", "_"]).join(map(case, choose.sample(PARTS.split(), 3)))

    def entry(text, **more):
        start = choose.randrange(len(key(text)))
        token = key(text)[start : start + choose.randint(1, 6)]
        return Given(token, *choose.choice(MEANINGS), **more)

    columns = list({text.casefold(): text for text in (name() for _ in range(30))}.values())
    glossary = [entry(column) for column in choose.sample(columns, 15)]
    pins = {at: entry(columns[at], column=columns[at], is_pin=True) for at in range(15)}
    method = "kde" if seed == 0 else "adaptive"
    tokens, rows = defined(columns, *glossary, *pins.values(), method=method)

    for column, own, row in zip(columns, tokens, rows, strict=True):
        assert "".join(token.word for token, _ in own) == key(column)
        assert row["english"] and 0 <= row["confidence"] <= 1
    for at, each in pins.items():
        option = next(option for token, option in tokens[at] if token.word == each.token)
        assert option.reading.kind == "given"
        assert each.english in rows[at]["english"] and each.japanese in rows[at]["japanese"]
        assert each.synset in ("", option.synset)


@pytest.mark.parametrize(
    ("column", "token", "synset", "words"),
    [
        ("appt_id", "appt", MEETING, "appointment identifier"),
        ("ZIP_CD", "cd", PROGRAM, "zip code"),
        ("TOKUISAKICD", "tokuisaki", CUSTOMER, "customer code"),
        ("customers", "customers", CUSTOMER, "customers"),
        ("note", "note", MEETING, "note"),
    ],
)
def test_a_sense_keeps_the_words(column, token, synset, words):
    [tokens], [row] = defined([column], pin(token, synset=synset))
    _, [unpinned] = defined([column])
    assert (row["english"], row["japanese"]) == (words, unpinned["japanese"])
    assert [option.synset for each, option in tokens if each.word == token] == [synset]


def test_a_sense_corrects_a_misread_token():
    pins = pin("kouen", synset=LECTURE), pin("xqz", synset=FRUIT)
    _, rows = defined(["KOUEN_CD", "xqz_name"], *pins)
    assert [row["english"] for row in rows] == ["lecture code", "date name"]
    assert rows[0]["japanese"] == "講演コード"


@pytest.mark.parametrize("method", METHODS)
def test_a_sense_takes_the_lemma_that_the_token_is_short_for(method):
    given = pin("appt", synset=MEETING), pin("cd", synset=PROGRAM)
    assert english("appt_cd", *given, method=method) == ["appointment code"]


def test_a_sense_keeps_the_words_of_a_glossary():
    glossary = Given("xqz", "patron"), Given("cd", "code")
    pins = pin("xqz", synset=CUSTOMER), pin("cd", synset=DISC)
    assert english("xqz_cd", *glossary, *pins) == ["patron compact disc"]


@pytest.fixture
def visits(lexical_graph, write):
    lexical_graph.load_schema(write("s.csv", "table,column", "visit,appt_id", "visit,ITEM_CD"))
    return lexical_graph


def meanings(graph):
    return [row.english for row in graph.dictionary("s")]


def test_another_sense_keeps_the_pinned_words(visits):
    assert visits.pin("s", "appt", synset=MEETING).english == ""
    visits.pin("s", "appt", english="booking")
    assert visits.pin("s", "appt", synset=FRUIT)[1:4] == ("booking", "", FRUIT)


def test_entries_stored_with_a_lemma_filled_in_give_only_their_sense(visits, write, monkeypatch):
    from kg.schemas.dictionary import decisions

    with monkeypatch.context() as patch:
        patch.setattr(decisions, "AS_GIVEN", "")
        visits.pin("s", "appt", english="date", synset=MEETING)
        visits.load_lexicon(write("g.csv", "token,english,synset", f"cd,computer code,{PROGRAM}"))
    assert meanings(visits) == ["appointment identifier", "item code"]
    assert [each[:4] for each in visits.pins("s")] == [("appt", "", "", MEETING)]

    visits.pin("s", "appt", english="date", synset=MEETING)
    assert meanings(visits)[0] == "date identifier"
    visits.unpin("s", "appt")
    assert not visits.pins("s")


def test_a_result_that_is_not_a_number_is_not_stored(visits, monkeypatch, snapshot):
    monkeypatch.setattr(confidence, "USUAL", np.nan)
    before = snapshot()
    with pytest.raises(kg.KgError, match="not numbers"):
        visits.dictionary("s")
    assert snapshot() == before
