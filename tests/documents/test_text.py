"""From documents to hypotheses, and what keeps them in step."""

import os
import re
import shlex
from importlib import resources
from itertools import permutations
from json import dumps

import pytest

import kg
from kg.base.tables import rows_of
from kg.documents.statements import mentions

DOCUMENTS = str(resources.files("kg.examples") / "documents")


def pairs(rows):
    return {row[:2] for row in rows}


@pytest.fixture(scope="module")
def health_database(tmp_path_factory):
    graph = kg.open(tmp_path_factory.mktemp("text") / "kg.db")
    graph.load_text(DOCUMENTS)
    return graph.path


@pytest.fixture
def health(graph, health_database):
    kg.open(health_database).copy(os.environ.get("KG_DB", "kg.db"))
    return graph


def test_stated_inferred_and_denied_pairs_are_apart(health):
    stated = {seed[:2]: seed.polarity for seed in health.seeds("causation")}
    assert (
        stated["osteoporosis", "hip fracture"] == stated["cirrhosis", "liver failure"] == "asserted"
    )
    assert stated["hepatitis b", "cirrhosis"] == "hedged"
    assert not {("tea", "anemia"), ("coffee", "stroke")} & set(stated)
    assert pairs(health.seeds("causation", denied=True)) == {("coffee", "stroke")}
    inferred = pairs(health.infer("causation"))
    assert {("smoking", "heart attack"), ("iron deficiency", "fatigue")} <= inferred
    assert inferred.isdisjoint(stated)
    assert {("sardine", "osteoporosis"), ("calcium", "hip fracture")} <= pairs(
        health.infer("prevention")
    )


def test_explain_quotes_both_sentences_and_takes_terms_as_typed(health, cli):
    best = health.explain("prevention", "Sardines", "Osteoporosis")[0]
    assert best.bridge == "calcium"
    assert best[7:11] == (
        "Sardines and yogurt are rich in calcium.",
        "bones.md, sentence 3",
        "Calcium helps prevent osteoporosis.",
        "bones.md, sentence 1",
    )
    shown = cli("explain", "causation", "coffee", "stroke")
    assert "denied pair" in shown.stderr
    assert "There is no evidence that coffee causes stroke." in shown.stdout


def test_a_denied_pair_is_no_hypothesis(health, write):
    health.load_text(write("more.txt", "Smoking does not cause heart attacks."))
    assert ("smoking", "heart attack") not in pairs(health.infer("causation"))


def test_labels_tell_how_near_the_terms_come(graph, write):
    filler = [f"The sky was grey on day {day}." for day in range(3)]
    write("docs/a.txt", "Frost causes cracks.", *filler[:2], "Cracks cause leaks.")
    write("docs/b.txt", "Salt causes rust.", *filler, "Rust causes holes.")
    write("docs/c.txt", "Drought causes fires. Fires cause smoke.")
    write("docs/d.txt", "We saw thick black smoke in a year of long droughts.")
    graph.load_text("docs")
    assert {h[:2]: h.implicit for h in graph.infer("causation")} == {
        ("frost", "leak"): "NS",
        ("salt", "hole"): "N4S",
        ("drought", "smoke"): "S",
    }
    assert {h.x for h in graph.infer("causation", implicit="NS")} == {"frost", "salt"}
    assert [h.x for h in graph.infer("causation", implicit="N4S", top=1)] == ["salt"]


def test_adding_replacing_and_removing_a_document(graph, write):
    write("docs/a.txt", "Frost causes cracks.")
    second = write("docs/b.txt", "Cracks cause leaks.")
    assert graph.load_text("docs")[0][2:4] == (2, "loaded")
    assert pairs(graph.infer("causation")) == {("frost", "leak")}
    assert graph.load_text("docs")[0].outcome == "unchanged"
    write("docs/b.txt", "Cracks cause floods.")
    graph.load_text("docs")
    assert graph.query("MATCH ()-[h:HYPOTHESIS]->() RETURN h") == []
    assert pairs(graph.infer("causation")) == {("frost", "flood")}
    second.unlink()
    graph.load_text("docs")
    assert pairs(graph.seeds("causation")) == {("frost", "crack")}
    graph.drop("docs")
    assert [row["n"]["_label"] for row in graph.query("MATCH (n) RETURN n")] == ["Meta"]


def test_one_file_of_a_named_source_does_not_replace_it(graph, write):
    first, second = write("a.txt", "Frost causes cracks."), write("b.txt", "Cracks cause leaks.")
    graph.load_text(first, second, name="both")
    assert graph.load_text(first)[0][:1] == ("a",)
    assert pairs(graph.infer("causation", min_support=1)) == {("frost", "leak")}


def test_an_unreadable_file_is_named(write, cli):
    write("docs/a.txt", "Frost causes cracks.")
    write("docs/broken.pdf", "no PDF")
    assert "broken.pdf" in cli("load", "text", "docs").stderr


def stored_texts(graph):
    query = "MATCH (d:Document)-[:HAS_SENTENCE]->(s:Sentence) RETURN d.name AS d, s.text AS s"
    return sorted((row["d"], row["s"]) for row in graph.query(query))


def test_a_file_that_has_become_unreadable_keeps_its_text(graph, write):
    write("docs/a.txt", "Frost causes cracks.")
    rows = write("docs/sub/b.csv", "id,text", "2,Cracks cause leaks.", "1,Leaks cause rot.")
    graph.load_text("docs")
    before = stored_texts(graph)
    rows.write_bytes(b"\xff")
    [load] = graph.load_text("docs")
    assert (load.size, load.outcome) == (3, "unchanged")
    assert load.unread[0].endswith("Its stored text is kept.")
    write("docs/a.txt", "Heat causes cracks.")
    graph.load_text("docs")
    assert stored_texts(graph) == [("a.txt", "Heat causes cracks."), *before[1:]]
    rows.unlink()
    graph.load_text("docs")
    assert stored_texts(graph) == [("a.txt", "Heat causes cracks.")]


@pytest.mark.parametrize("broken", ["one", "two"])
def test_an_unreadable_file_is_told_from_its_namesake(graph, write, broken):
    for folder in ("one", "two"):
        write(f"{folder}/a.txt", f"Frost cracks pipe {folder}.")
        write(f"{folder}/{folder}.txt", "Salt causes rust.")
    graph.load_text("one", "two", name="both")
    before = stored_texts(graph)
    write(f"{broken}/a.txt", "").write_bytes(b"\xff")
    assert graph.load_text("one", "two", name="both")[0].outcome == "unchanged"
    assert stored_texts(graph) == before


def test_the_advised_command_adds_just_the_files_of_another_encoding(graph, write, cli):
    expected = [("a.txt", "雨は洪水を招く。"), ("old files/b.txt", "雪は渋滞を招く。")]
    write("docs/a.txt", expected[0][1])
    other = write("docs/old files/b.txt", "")
    other.write_bytes(expected[1][1].encode("cp932"))
    [command] = re.findall("`kg (.*)`", cli("load", "text", "docs").stderr)
    assert "docs: 2 documents, replaced." in cli(*shlex.split(command)).stderr
    assert stored_texts(graph) == expected
    assert "docs: 2 documents, unchanged." in cli("load", "text", "docs").stderr
    write("docs/old files/b.txt", expected[1][1])
    cli("load", "text", "docs")
    assert stored_texts(graph) == expected


def test_abbreviations_synonyms_and_loaded_spellings_merge_terms(graph, write):
    write("docs/a.txt", "Diabetes causes chronic kidney disease (CKD).")
    write("docs/b.txt", "CKD causes hypertension. High blood pressure causes strokes.")
    graph.join_synonyms(False)
    graph.load_text("docs")
    assert pairs(graph.infer("causation")) == {("diabetes", "hypertension")}
    graph.load_synonyms(write("s.csv", "term,synonym", "High blood pressure,Hypertension"))
    assert ("chronic kidney disease", "stroke") in pairs(graph.infer("causation"))
    assert graph.explain("causation", "CKD", "strokes")[0].bridge == "high blood pressure"
    graph.load_seeds(write("known.csv", "x,y", "Strokes,Paralysis"), "causation")
    assert ("high blood pressure", "Paralysis") in pairs(graph.infer("causation"))
    graph.drop("known")
    assert ("high blood pressure", "stroke") in pairs(graph.seeds("causation"))


def test_vague_terms_are_stated_but_never_inferred(graph, write):
    graph.load_text(write("a.txt", "Frost causes problems. Problems cause leaks."))
    sides = {(each.x, each.y, each.sentence) for each in graph.statements()}
    assert sides == {("frost", "", "Frost causes problems."), ("", "leak", "Problems cause leaks.")}
    assert not graph.infer("causation")


DRUGS = [
    "Aspirin relieves headaches.",
    "Insulin relieves hyperglycemia.",
    "Eczema is relieved by cortisone.",
    "Ibuprofen is a painkiller. Painkillers relieve toothache.",
]


@pytest.mark.parametrize("line", ["X relieves Y", "Aspirin, headaches"])
def test_a_user_defines_a_relation(graph, write, line):
    graph.load_text(write("a.txt", *DRUGS))
    graph.load_patterns(write("relief.txt", line), "relief")
    assert ("insulin", "hyperglycemia") in pairs(graph.seeds("relief"))
    assert ("ibuprofen", "toothache") in pairs(graph.infer("relief"))
    graph.drop("relief")
    with pytest.raises(kg.NotFoundError, match="no relation 'relief'"):
        graph.seeds("relief")


def test_bootstrapping_learns_a_pattern_that_shares_pairs(graph, write):
    known = [("Frost", "cracks"), ("Salt", "rust"), ("Drought", "famine"), ("Noise", "deafness")]
    lines = [f"{x} {verb} {y}." for x, y in known for verb in ("causes", "is seen near")]
    graph.load_text(write("a.txt", *lines, "Rain is seen near floods."))
    assert [p.pattern for p in graph.patterns("causation") if p.learned] == ["_ seen near _"]
    assert ("rain", "flood") in pairs(graph.seeds("causation"))
    for x, y in known[:2]:
        graph.reject_pair("causation", x, y)
    assert ("rain", "flood") not in pairs(graph.seeds("causation"))


def test_an_empty_result_says_why(health, cli):
    assert "kg load patterns" in cli("infer", "material").stderr
    assert "use the default method" in cli("infer", "causation", "--method", "paper").stderr


@pytest.mark.parametrize(
    "rejection",
    [
        ("seed", "causation", "atherosclerosis", "heart attacks"),
        ("seed", "causation", "smoking", "atherosclerosis"),
        ("hypothesis", "causation", "smoking", "heart attack"),
        ("term", "Atherosclerosis"),
    ],
)
def test_a_rejection_retracts_lasts_and_can_be_undone(health, cli, write, rejection):
    before = list(health.infer("causation"))
    cli("reject", *rejection)
    stored = health.query("MATCH (x:Term)-[:HYPOTHESIS]->(y:Term) RETURN x.name, y.name").tuples()
    # Nothing rests on a hypothesis, so the others stay; any other rejection outdates them all.
    kept = pairs(before) - {rejection[2:]} if rejection[0] == "hypothesis" else set()
    assert set(stored) == kept
    assert pairs(before) - pairs(health.infer("causation")) == {("smoking", "heart attack")}
    health.load_text(write("more.txt", "The sky is grey."))
    assert ("smoking", "heart attack") not in pairs(health.infer("causation"))
    cli("reject", *rejection, "--undo")
    assert pairs(health.infer("causation")) == pairs(before)
    assert not health.rejections()


def test_a_rejected_seed_takes_its_passive_mentions_along(health):
    health.reject_pair("causation", "cirrhosis", "liver failure")
    between = "MATCH (:Term {name: 'cirrhosis'})-[m:MENTION]-(:Term {name: 'liver failure'})"
    assert health.query(f"{between} RETURN DISTINCT m.excluded").tuples() == [("rejected",)]


def test_rejecting_a_rule_or_a_seed_pattern(health, cli):
    cli("reject", "rule", "causation", "_ [is marked by] _")
    assert ("iron deficiency", "fatigue") not in pairs(health.infer("causation"))
    cli("reject", "pattern", "causation", "_ result from _")
    assert ("osteoporosis", "hip fracture") not in pairs(health.seeds("causation"))
    assert "did you mean" in cli("reject", "rule", "causation", "_ caus _", status=1).stderr


def test_a_rejection_follows_a_new_synonym(health, write):
    health.reject_pair("causation", "smoking", "atherosclerosis")
    health.load_synonyms(write("s.csv", "term,synonym", "tobacco use,smoking"))
    assert ("tobacco use", "atherosclerosis") not in pairs(health.seeds("causation"))


PAPERS_RULES = {
    "causation": (
        "{}は{}を引き起こす。",
        [("{Y}を豊富に含む{X}。", 1), ("{Y}を{X}から抽出する。", 1), ("{X}に含まれる{Y}。", 1),
         ("{X}が{Y}の原因である。", 1), ("{Y}で{X}が悪化する。", 2)],
    ),
    "prevention": (
        "{}は{}を予防する。",
        [("{X}から摂った{Y}。", 1), ("{Y}に富む{X}。", 1), ("{Y}が{X}を起こす。", 2)],
    ),
    "material": (
        "{}は{}の原料である。",
        [("{Y}から{X}を抽出する。", 2), ("{Y}から{X}に変換する。", 2), ("{Y}から作られる{X}。", 2),
         ("{Y}を原料とする{X}。", 2)],
    ),
}  # fmt: skip
FOODS = [("牛乳", "乳糖", "下痢"), ("煙草", "ニコチン", "肺癌"), ("珈琲", "カフェイン", "不眠症")]
ILLS = [("肝炎", "黄疸", "緑茶"), ("貧血", "頭痛", "鉄分"), ("喘息", "肺炎", "蜂蜜")]


@pytest.mark.parametrize("relation", PAPERS_RULES)
def test_the_papers_example_rules_are_learned(graph, write, relation):
    stating, shapes = PAPERS_RULES[relation]
    lines, expected = [], set()
    for sentence, kind in shapes:
        expected.add((sentence[:-1].format(X="_", Y="_"), kind, 1 + (sentence[1] == "Y")))
        for x, y, z in FOODS if kind == 1 else [(x, y, z) for y, x, z in ILLS]:
            lines.append(sentence.format(X=x, Y=y))
            lines += [stating.format(*((term, z) if kind == 1 else (z, term))) for term in (x, y)]
    graph.load_text(write("例.txt", *lines))
    learned = graph.rules(relation, method="paper", classes="none", min_support=3)
    assert expected <= {rule[:3] for rule in learned}


def test_a_form_letter_states_nothing(graph, write):
    form = "is caused by neglect, says the leaflet that we enclose with every parcel that we send."
    lines = [f"Fault {chr(97 + n) * 3} {form}" for n in range(25)]
    graph.load_text(write("a.txt", *lines, "Neglect causes rust."))
    assert pairs(graph.seeds("causation")) == {("neglect", "rust")}


EDGES = "MATCH (a:Term)-[e]->(b) RETURN a.name, e, b.name"


def test_changes_give_the_graph_that_a_fresh_load_gives(health, write):
    kept = write("b.txt", "Smoking causes cancer. Coffee causes stroke. Salt may cause thirst.")
    health.load_text(write("a.txt", "Anemia causes dizziness. Smoking causes cancer."), kept)
    health.reject_term("calcium")
    health.load_seeds(write("s.csv", "x,y", "Smoking,Cough"), "causation")
    health.drop("a")
    health.drop("s")
    fresh = kg.open("fresh.db")
    fresh.load_text(kept, DOCUMENTS)
    fresh.reject_term("calcium")
    for query in (EDGES, "MATCH (t:Term) RETURN t", "MATCH (s:Sentence) RETURN s"):
        changed, loaded = (
            [dumps(r, sort_keys=True) for r in g.query(query)] for g in (health, fresh)
        )
        assert sorted(changed) == sorted(loaded)


def test_a_mentions_score_is_the_same_in_any_order_of_its_sentences():
    ends = {"a": "x", "b": "y", "first_meaning": 1, "second_meaning": 1}
    scores = {
        mentions.summed(rows_of(weight=weights, pattern="p", polarity="", **ends), "path")["score"][
            0
        ]
        for weights in permutations([0.8, 0.4, 0.4, 0.4, 0.4, 0.56])
    }
    assert [score.as_py() for score in scores] == pytest.approx([1 - 0.2 * 0.6**4 * 0.44], abs=1e-6)
