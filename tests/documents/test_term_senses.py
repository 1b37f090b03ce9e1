"""Inference over the senses of terms."""

import pytest

import kg
from kg.base.tables import rows_of
from kg.documents.statements import senses

ILLNESS, CHILL = "14145501-n", "05015117-n"


def pairs(rows):
    return {row[:2] for row in rows}


@pytest.fixture
def colds(graph, write):
    write("notes/flu.txt", "Rhinoviruses cause colds. Colds cause sneezing and a sore throat.")
    write(
        "notes/winter.txt",
        "Blizzards cause cold on icy winter nights. Cold causes frostbite in freezing weather.",
    )
    graph.load_text("notes")
    return graph


def test_occurrences_have_senses(colds):
    rows = colds.query(
        "MATCH (:Term {name: 'cold'})-[o:OCCURRENCE]->(y) RETURN y.name, o.first_synset"
    )
    assert {("sneezing", ILLNESS), ("frostbite", CHILL)} <= set(rows.tuples())
    rows = colds.query("MATCH (t:Term {name: 'sore throat'}) RETURN t.synset, t.probability")
    assert rows.tuples() == [("14173484-n", 1.0)]


def test_a_chain_keeps_its_sense(colds, cli):
    right = {("rhinovirus", "sneezing"), ("rhinovirus", "sore throat")}
    assert right <= pairs(colds.infer("causation"))
    assert ("rhinovirus", "frostbite") not in pairs(colds.infer("causation"))
    refusal = cli("explain", "causation", "rhinovirus", "frostbite", status=1).stderr
    assert refusal.index(ILLNESS) < refusal.index(CHILL)
    shown = cli("explain", "causation", "rhinovirus", "sneezing").stdout
    assert f"sense:   {ILLNESS} cold: a mild viral infection" in shown
    assert ("rhinovirus", "frostbite") in pairs(colds.infer("causation", bridges="any"))
    [path] = colds.explain("causation", "rhinovirus", "frostbite")
    assert (path.mention_sense[:10], path.seed_sense[:10]) == (ILLNESS, CHILL)


@pytest.mark.parametrize("method", ["paper", "mln"])
def test_support_and_generated_pairs_leave_out_broken_chains(colds, write, method):
    known = "rhinovirus,frostbite", "rhinovirus,sneezing", "rhinovirus,sore throat"
    colds.load_seeds(write("known.csv", "x,y", *known), "causation")
    options = {"method": method, "classes": "none", "patterns": "general", "min_support": 1}

    def counts(**more):
        rules = {rule[:3]: rule[3:5] for rule in colds.rules("causation", **options, **more)}
        return rules["_ [causation] _", 1, 1]

    (support, generated), (kept, fewer) = counts(), counts(bridges="same-sense")
    assert (support, kept) == (3, 2)
    assert fewer < generated


def test_terms_that_share_a_span_keep_their_own_senses():
    rows = {"a": ["river", "winter"], "b": "flood", "sentence": "s"}
    spans = {"first_start": 0, "first_stop": 17, "second_start": 24, "second_stop": 30}
    sentences = rows_of(key="s", text="Rivers or winters cause floods.", document="d")
    found, _ = senses.tagged(rows_of(**rows, **spans), ["flood", "river", "winter"], sentences)
    assert found["first_synset"].to_pylist() == ["09411430-n", "15237782-n"]


def test_related_senses_are_one_meaning(graph, write):
    write("a.txt", "Bacteria that invade and multiply in the body cause infection.")
    write("b.txt", "Infection causes fever in sick patients.")
    graph.load_text("a.txt", "b.txt")
    rows = graph.query("MATCH (:Term)-[s:SEED]->(:Term {name: 'fever'}) RETURN s.first_meaning")
    assert rows.tuples() == [(1,)]
    assert ("bacterium", "fever") in pairs(graph.infer("causation"))


def test_synonyms_are_joined_unless_that_is_turned_off(graph, write, cli):
    graph.load_text(write("a.txt", "Obesity causes hypertension. Salt causes hypertension."))
    graph.load_text(write("b.txt", "High blood pressure causes strokes."))
    joined = {("obesity", "stroke"), ("salt", "stroke")}
    assert pairs(graph.infer("causation")) == joined
    assert ("hypertension", "stroke") in pairs(graph.seeds("causation"))
    assert graph.explain("causation", "high blood pressure", "stroke")[0].mention_source
    for _ in range(2):
        cli("join-synonyms", "off")
    assert not graph.infer("causation")
    assert ("high blood pressure", "stroke") in pairs(graph.seeds("causation"))
    for _ in range(2):
        cli("join-synonyms", "on")
    assert pairs(graph.infer("causation")) == joined


def test_a_name_that_the_user_chose_leads_its_synonyms(graph, write):
    text = "Salt causes hypertension. Obesity causes hypertension. HBP causes strokes."
    graph.load_text(write("a.txt", text))
    graph.load_synonyms(write("s.csv", "term,synonym", "high blood pressure,HBP"))
    assert ("salt", "high blood pressure") in pairs(graph.seeds("causation"))


def test_terms_that_the_text_relates_are_no_synonyms(graph, write):
    graph.load_text(
        write("a.txt", "Smoking causes atherosclerosis. Obesity causes coronary artery disease.")
    )
    assert {y for _, y in pairs(graph.seeds("causation"))} == {"atherosclerosis"}
    graph.load_text(write("b.txt", "Atherosclerosis causes coronary artery disease."))
    assert ("atherosclerosis", "coronary artery disease") in pairs(graph.seeds("causation"))


def test_decisions_follow_a_term_into_its_synonym(graph, write):
    text = "Obesity causes hypertension. Salt causes hypertension. Hypertension causes strokes."
    graph.load_text(write("a.txt", text))
    graph.reject_pair("causation", "salt", "hypertension")
    graph.accept_pair("causation", "obesity", "hypertension")
    more = (
        f"High blood pressure causes {y}." for y in ("headaches", "nosebleeds", "gout", "death")
    )
    graph.load_text(write("b.txt", *more))
    assert {x for x, y in pairs(graph.seeds("causation")) if y == "high blood pressure"} == {
        "obesity"
    }
    assert ("causation", "obesity", "high blood pressure") in graph.acceptances()


def test_hypernyms_keep_a_rule_to_its_kind(graph, write):
    cheese = ["brie", "camembert", "edam", "gouda", "parmesan"]
    rocks = ["limestone", "dolomite", "gypsum"]
    mentions = [f"{x},is rich in,calcium" for x in cheese + rocks]
    graph.load_mentions(write("m.csv", "x,pattern,y", *mentions))
    seeds = [f"{x},osteoporosis" for x in ("calcium", *cheese[:4])]
    graph.load_seeds(write("s.csv", "x,y", *seeds), "prevention")
    options = {"method": "paper", "min_support": 2}
    everything = {x for x, _ in pairs(graph.infer("prevention", classes="none", **options))}
    assert everything == {"parmesan", *rocks}
    clustered = list(graph.infer("prevention", **options))
    assert pairs(graph.infer("prevention", classes="hypernyms", **options)) == {
        ("parmesan", "osteoporosis")
    }
    assert "cheese" in graph.rules("prevention", classes="hypernyms", **options)[0].classes
    assert list(graph.infer("prevention", **options)) == clustered


def test_japanese_terms_have_senses(graph, write):
    graph.load_text(write("a.txt", "喫煙は高血圧を引き起こす。高血圧は脳卒中の原因となる。"))
    [path] = graph.explain("causation", "喫煙", "脳卒中")
    assert path.mention_sense.startswith("14103510-n high blood pressure")


def test_an_unknown_choice(graph):
    with pytest.raises(kg.InputError, match="same-sense, any"):
        graph.infer("causation", bridges="some")
