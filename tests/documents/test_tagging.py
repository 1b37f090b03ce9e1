"""Senses of running text, and their scores."""

import csv
import io

import numpy as np
import pytest

import kg
from kg.base.cache import cached_each
from kg.lexicon import encoder
from kg.options import SENSE_METHODS

pytestmark = pytest.mark.embedded

MONEY, RIVERSIDE = "08420278-n", "09213565-n"
BANKS = "The bank raised its interest rates on loans. She sat on the grassy bank of the river."
XML = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en"><text id="one.d000"><sentence id="one.d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="one.d000.s000.t000" lemma="bank" pos="NOUN">bank</instance>
<instance id="one.d000.s000.t001" lemma="lend" pos="VERB">lends</instance>
<wf lemma="money" pos="NOUN">money</wf>
<wf lemma="to" pos="PRT">to</wf>
<instance id="one.d000.s000.t002" lemma="zxqv" pos="NOUN">Zxqv</instance>
</sentence></text><text id="two.d000"><sentence id="two.d000.s000">
<instance id="two.d000.s000.t000" lemma="interest_rate" pos="NOUN">Interest rates</instance>
<wf lemma="fall" pos="VERB">fell</wf>
</sentence></text></corpus>"""
KEY = (
    "one.d000.s000.t000 bank%1:14:00::",
    "one.d000.s000.t001 lend%2:30:00:: lend%2:40:00::",
    "one.d000.s000.t002 zxqv%1:18:00::",
    "two.d000.s000.t000 interest_rate%1:21:00::",
)


def test_each_occurrence_has_its_own_sense(graph):
    tags = graph.tag_text(BANKS)
    banks = [tag for tag in tags if tag.lemma == "bank"]
    assert [(tag.id, tag.synset) for tag in banks] == [
        ("d000.s000.t000", MONEY),
        ("d000.s001.t002", RIVERSIDE),
    ]
    assert banks[0].sense_key == "bank%1:14:00::"
    assert all(0 < tag.probability <= 1 for tag in tags)
    assert not graph.path.exists()


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("The geese have been eating the leaves.", ["goose", "eat", "leaf"]),
        (
            "High blood pressure can’t be felt, of course.",
            ["high blood pressure", "feel", "of course"],
        ),
        ("They picked the children up.", ["pick up", "child"]),
        ("The meeting took place in New York.", ["meeting", "take place", "new york"]),
        ("It's a well-known firm.", ["be", "well-known", "firm"]),
        ("We saw 12 of them.", ["see"]),
        ("", []),
        ("... 42!", []),
    ],
)
def test_content_words_under_their_lemmas(graph, text, lemmas):
    assert [tag.lemma for tag in graph.tag_text(text, method="knn")] == lemmas


def test_a_word_that_no_lexicon_has_gets_a_row_without_a_sense(graph):
    assert [tag[1:5] for tag in graph.tag_text("Zxqvs")] == [("Zxqvs", None, None, None)]


def test_the_end_of_a_long_sentence_is_read(graph, write):
    filler = '<wf lemma="and" pos="CONJ">and</wf>' * 400
    path = write("long.xml", XML.replace('<wf lemma="the"', filler + '<wf lemma="the"'))
    assert graph.tag(path)[0].synset == MONEY


@pytest.mark.parametrize("method", SENSE_METHODS)
def test_every_method_tags_xml(cli, write, method):
    shown = cli("tag", write("set.xml", XML), "--method", method, "--format", "csv").stdout
    header, *rows = csv.reader(io.StringIO(shown))
    assert header[:5] == ["id", "word", "sense_key", "synset", "probability"]
    assert [row[0] for row in rows] == [line.split()[0] for line in KEY]
    assert [row[2].partition("%")[0] for row in rows] == ["bank", "lend", "", "interest_rate"]
    assert float(rows[3][4]) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_xml_as_it_is_saved(graph, write, tmp_path, encoding):
    saved = XML.replace("UTF-8", encoding.removesuffix("-sig")).replace('"NOUN"', '"noun"')
    (tmp_path / "SAVED.XML").write_text(saved, encoding, newline="\r\n")
    assert list(graph.tag("SAVED.XML")) == list(graph.tag(write("set.xml", XML)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (XML[:-5], "not well-formed"),
        ("<note>Banks lend.</note>", "no <instance>"),
        (XML.replace("s000.t001", "s000.t000"), "two instances have the id"),
        (XML.replace('pos="VERB">lends', 'pos="V">lends'), "one.d000.s000.t001 needs"),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "set.xml">]><a>&x;</a>', "not well-formed"),
    ],
)
def test_bad_xml(graph, write, text, message):
    with pytest.raises(kg.InputError, match=message):
        graph.tag(write("set.xml", text))


def test_japanese_beside_english_keeps_the_order(graph, write):
    path = write("both.txt", "銀行でお金を借りている。", "", "Dogs bark.", "", "川に橋がある。")
    tags = graph.tag(path)
    assert [tag.word for tag in tags] == [
        "銀行",
        "お金",
        "借り",
        "Dogs",
        "bark",
        "川",
        "橋",
        "ある",
    ]
    found = {tag.word: tag.synset for tag in tags}
    assert (found["銀行"], found["川"], found["橋"]) == (MONEY, "09411430-n", "02898711-n")
    for method in SENSE_METHODS[1:]:
        assert all(tag.synset for tag in graph.tag(path, method=method))


def test_a_loaded_wordnet_gives_japanese_senses(lexical_graph, write):
    lines = "# test\tjpn\t-\t-", f"{RIVERSIDE}\tjpn:lemma\t銀行"
    lexical_graph.load_lexicon(write("wn-data-jpn.tab", *lines))
    assert lexical_graph.tag_text("銀行に行く。")[0].synset == RIVERSIDE


def test_scores_by_set_and_part_of_speech(graph, cli, write):
    write("toy.data.xml", XML)
    write("toy.gold.key.txt", *KEY)
    scores = {row[:3]: row[3:] for row in graph.score_tags("toy.data.xml")}
    assert scores["adaptive", "all", "all"] == pytest.approx((4, 1, 3 / 4, 6 / 7))
    assert scores["first-sense", "all", "all"] == pytest.approx((4, 1 / 3, 1 / 4, 2 / 7))
    assert scores["adaptive", "one", "noun"] == pytest.approx((2, 1, 1 / 2, 2 / 3))
    assert scores["adaptive", "two", "all"] == (1, 1, 1, 1)
    assert scores["first-sense", "all", "rare"] == (3, 0, 0, 0)
    shown = cli("eval", "toy.data.xml").stdout
    assert cli("eval", "toy.gold.key.txt").stdout == shown
    assert cli("eval", write("a.xml", XML), "--key", "toy.gold.key.txt").stdout == shown
    assert "--key" in cli("eval", "a.xml", status=1).stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [("other bank%1:14:00::", "no instance other"), ("t1 08420278-n", "line 1")],
)
def test_a_bad_key(graph, write, line, message):
    with pytest.raises(kg.InputError, match=message):
        graph.score_tags(write("a.xml", XML), key=write("key.txt", line))


def test_cached_values_are_built_once(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda _: tmp_path / "cache")
    asked = []

    def build(keys):
        asked.append(keys)
        return [bytes([key]) for key in keys]

    assert cached_each("test", [2, 1], build) == [b"\2", b"\1"]
    assert cached_each("test", [3, 2], build) == [b"\3", b"\2"]
    assert asked == [[1, 2], [3]]


def test_the_network_agrees_with_the_plain_equations():
    import onnxruntime
    from oracles import bert_states
    from safetensors.numpy import load_file

    from kg.lexicon import bert

    weights = load_file(str(encoder._file(encoder.TAGGING, encoder.TAGGING.network)))
    ids = np.array([[101, 1996, 5085, 2701, 102]], np.int32)
    network = onnxruntime.InferenceSession(bert.network(weights, 2, encoder.HEADS))
    [[states]] = network.run(None, {"input_ids": ids, "token_type_ids": ids * 0})
    assert states == pytest.approx(bert_states(weights, ids[0], 2, encoder.HEADS), abs=1e-3)


def test_a_missing_model_says_how_to_supply_it(graph, monkeypatch, tmp_path):
    monkeypatch.setenv("KG_TAG_ENCODER", str(tmp_path))
    encoder._model.cache_clear()
    with pytest.raises(kg.InputError, match="no model.safetensors"):
        graph.tag_text(BANKS)
