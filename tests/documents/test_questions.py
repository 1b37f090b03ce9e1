"""Questions, and the signed chains that answer them."""

import csv
import io
import random
from itertools import pairwise, permutations
from math import prod

import pytest

import kg


def paths(answers):
    return [answer.path for answer in answers]


def test_signs_multiply_and_what_lowers_a_cause_is_a_remedy(read, cli):
    graph = read(
        "Higher tolls reduce road traffic.",
        "Road traffic causes smog.",
        "Smog causes asthma. Inhalers prevent asthma.",
    )
    assert paths(graph.ask_effects("tolls")) == [
        "toll ↑ → road traffic ↓",
        "toll ↑ → road traffic ↓ → smog ↓",
        "toll ↑ → road traffic ↓ → smog ↓ → asthma ↓",
    ]
    assert len(graph.ask_effects("tolls", steps=2)) == 2
    assert [(a.x, a.x_change, a.basis, a.sources) for a in graph.ask_causes("asthma")] == [
        ("smog", "", "stated", 1),
        ("road traffic", "", "inferred", 2),
        ("toll", "down", "inferred", 3),
    ]
    assert [(a.x, a.basis, a.kind) for a in graph.ask_remedies("asthma")] == [
        ("inhaler", "stated", "remedy"),
        ("toll", "inferred", "remedy"),
    ]
    assert paths(graph.ask_effects("lower tolls", top=1)) == ["toll ↓ → road traffic ↑"]
    assert paths(graph.ask_causes("smog", change="down")) == ["toll ↑ → road traffic ↓ → smog ↓"]

    [answer] = graph.ask_link("tolls", "asthma")
    assert [(step.quotation, step.document) for step in answer.chains[0].steps] == [
        ("Higher tolls reduce road traffic.", "0.txt"),
        ("Road traffic causes smog.", "1.txt"),
        ("Smog causes asthma.", "2.txt"),
    ]
    assert [row.bridge for row in graph.explain("prevention", "toll", "asthma")] == [
        "road traffic",
        "smog",
    ]
    assert (
        "Through smog, in the chain toll ↑" in cli("explain", "prevention", "toll", "asthma").stdout
    )
    with pytest.raises(kg.NotFoundError):
        graph.explain("causation", "toll", "asthma")

    shown = cli("ask", "causes", "asthma").stdout
    assert shown.index("Stated") < shown.index("smog → asthma") < shown.index("Inferred")
    assert "“Road traffic causes smog.” (1.txt, sentence 1)" in shown
    header, row = csv.reader(
        io.StringIO(cli("ask", "link", "smog", "asthma", "--format=csv").stdout)
    )
    assert header[:8] == ["x", "x_change", "y", "y_change", "basis", "score", "sources", "path"]
    assert row[header.index("evidence")] == "“Smog causes asthma.” (2.txt, sentence 1)"


def test_opposite_chains_dispute_each_other_and_keep_their_scores(seeded):
    graph = seeded(causation=["rain,mud", "mud,slip", "rain,caution"])
    [alone] = graph.ask_link("rain", "slip")
    seeded(prevention=["caution,slip"])
    raising, lowering = sorted(graph.ask_link("rain", "slip"), key=lambda a: a.y_change)
    assert not alone.disputed and raising.disputed and lowering.disputed
    assert raising.score == alone.score
    assert paths(raising.against) == [lowering.path] == ["rain → caution → slip ↓"]
    assert paths(lowering.against) == [raising.path] == ["rain → mud → slip"]


def test_chains_of_seeds_are_those_that_brute_force_finds(seeded):
    chance = random.Random(0)
    signs = {
        pair: chance.choice([1, -1]) for pair in chance.sample([*permutations("abcdefg", 2)], 20)
    }
    graph = seeded(
        causation=[",".join(pair) for pair, sign in signs.items() if sign > 0],
        prevention=[",".join(pair) for pair, sign in signs.items() if sign < 0],
    )
    for x, y in ["ab", "cd", "ga"]:
        expected = {
            (terms, prod(signs[pair] for pair in pairwise(terms)))
            for length in (2, 3, 4)
            for terms in permutations("abcdefg", length)
            if (terms[0], terms[-1]) == (x, y) and set(pairwise(terms)) <= signs.keys()
        }
        found = {
            ((x, *(step.y for step in a.chains[0].steps)), -1 if a.y_change == "down" else 1)
            for a in graph.ask_link(x, y)
        }
        assert expected and found == expected


def test_a_blockage_is_no_remedy(read):
    graph = read(
        "Backups prevent data loss. Fences prevent migration.", "The lock prevented the deployment."
    )
    assert paths(graph.ask_remedies("data loss")) == ["backup → data loss ↓"]
    assert [answer.kind for answer in graph.ask_effects("lock")] == ["blockage"]
    assert [answer.kind for answer in graph.ask_effects("backups")] == ["remedy"]
    assert [answer.kind for answer in graph.ask_effects("fences")] == ["decrease"]
    none = graph.ask_remedies("deployment")
    assert not none and "only what blocks it, such as lock → deployment ↓" in none.why_empty


def test_copies_of_a_sentence_are_one_source(read):
    graph = read(
        "Frost causes potholes. Frost often causes potholes.",
        "Frost causes potholes. Roads are long.",
        "Heavy trucks cause potholes.",
        "Potholes are caused by heavy trucks.",
    )
    found = [(answer.x, answer.sources) for answer in graph.ask_causes("potholes")]
    assert found == [("heavy truck", 2), ("frost", 1)]


def test_documents_are_joined_only_through_a_specific_term(read):
    graph = read(
        "Bad weather causes outages. The storm caused the flood. Rust causes pipe leaks.",
        "Outages cause refunds. The flood caused a landslide. Pipe leaks cause mold.",
    )
    assert paths(graph.ask_link("rust", "mold")) == ["rust → pipe leak → mold"]
    assert "they meet at 'outage'" in graph.ask_link("bad weather", "refunds").why_empty
    assert "they meet at 'flood'" in graph.ask_link("storm", "landslide").why_empty
    assert "the other way" in graph.ask_link("mold", "rust").why_empty


def test_a_step_with_no_direction_gives_no_chain_a_sign(read):
    graph = read(
        "Subsidies increase housing demand.",
        "Lower housing demand causes layoffs.",
        "Housing demand causes layoffs.",
    )
    assert paths(graph.ask_link("subsidies", "layoffs")) == [
        "subsidy → housing demand ↑ → layoff ↓"
    ]


def test_denied_pairs_are_no_steps_and_no_answers(read):
    graph = read(
        "Coffee causes insomnia. Insomnia causes migraines. Noise causes insomnia.",
        "Coffee does not cause migraines. Cheese does not cause insomnia.",
    )
    assert [answer.x for answer in graph.ask_causes("migraines")] == ["insomnia", "noise"]
    assert "the text denies" in graph.ask_link("coffee", "migraines").why_empty
    assert "only denies" in graph.ask_effects("cheese").why_empty


def test_rejections_hold(seeded):
    graph = seeded(causation=["a,b", "b,c", "c,d"])
    graph.reject_pair("causation", "a", "c")
    assert paths(graph.ask_effects("a")) == ["a → b"]
    assert paths(graph.ask_causes("d")) == ["c → d", "b → c → d"]
    graph.reject_term("c")
    assert not graph.ask_causes("d")
    assert "you rejected the term 'c'" in graph.ask_effects("c").why_empty


def test_a_term_is_taken_in_any_form_or_by_its_head(read, write):
    graph = read(
        "Storms cause power outages. Bad cables cause network outages.",
        "Diabetes causes chronic kidney disease (CKD). Audits cause outage reports.",
    )
    assert {(a.x, a.y) for a in graph.ask_causes("Outages")} == {
        ("storm", "power outage"),
        ("bad cable", "network outage"),
    }
    assert graph.ask_causes("the power outages").terms == ["power outage"]
    assert [answer.x for answer in graph.ask_causes("CKD")] == ["diabetes"]
    graph.load_synonyms(write("same.csv", "term,synonym", "power outage,blackout"))
    assert [answer.x for answer in graph.ask_causes("blackout")] == ["storm"]
    with pytest.raises(kg.NotFoundError, match="did you mean 'power outage'"):
        graph.ask_causes("powr outage")
    assert "`kg ask effects`" in graph.ask_causes("storms").why_empty


def test_japanese(read):
    graph = read("円高により輸出数量が減少した。輸出数量の減少により営業利益が減少した。")
    chains = ["輸出数量 ↓ → 営業利益 ↓", "円高 → 輸出数量 ↓ → 営業利益 ↓"]
    assert paths(graph.ask_causes("営業利益の減少")) == chains
    assert paths(graph.ask_causes("利益", change="down")) == chains
    assert paths(graph.ask_causes("営業利益"))[:2] == chains
    assert paths(graph.ask_remedies("営業利益の減少")) == ["輸出数量 ↑ → 営業利益 ↑"]


def test_bad_questions_are_refused(graph, seeded, cli):
    seeded(causation=["a,b"])
    with pytest.raises(kg.InputError, match="empty"):
        graph.ask_causes(" ")
    for keywords in ({"steps": 4}, {"top": 0}, {"change": "sideways"}):
        with pytest.raises(kg.InputError, match=next(iter(keywords))):
            graph.ask_causes("b", **keywords)
    assert "No remedy for 'b'" in cli("ask", "remedies", "b").stderr


def test_answers_are_kept_to_sources_or_to_those_across_documents(read, seeded, cli):
    read("Rust causes pipe leaks. Pipe leaks cause mold.", "Frost causes pipe leaks.")
    graph = seeded(causation=["damp,mold"])

    def causes(**keywords):
        return {answer.x for answer in graph.ask_causes("mold", **keywords)}

    assert causes(source="notes") == causes(source="*.txt") == {"pipe leak", "rust", "frost"}
    assert causes(source="notes/0.txt") == {"pipe leak", "rust"}
    assert causes(source=["causation", "1.txt"]) == {"damp"}
    assert causes(across=True) == {"frost"}
    assert "Only '1.txt' was read" in cli("ask", "causes", "mold", "--source", "1.txt").stderr
    assert "No answer spans" in cli("ask", "link", "rust", "mold", "--across").stderr
    with pytest.raises(kg.NotFoundError, match="did you mean 'notes'"):
        causes(source="note")


def test_a_page_s_mitigation_is_a_remedy_for_its_title(graph, write):
    english = write(
        "book/disk.md",
        *("# DiskFillingUp", "## Diagnosis", "Look at the dashboard.", "## Mitigation", "TODO", ""),
        *("Delete old log files.", "## Contacts", "Call the storage team."),
    )
    write("book/mail.md", "# メールの遅延", "## 対処方法", "キューを再起動してください。")
    graph.load_text(english.parent)
    [answer] = graph.ask_remedies("the disk fills up")
    assert (answer.x, answer.y, answer.basis) == ("Delete old log files", "DiskFillingUp", "stated")
    assert answer.chains[0].steps[0].quotation == "Delete old log files."
    assert [each.x for each in graph.ask_remedies("メール遅延")] == ["キューを再起動してください"]
    with pytest.raises(kg.NotFoundError):
        graph.ask_remedies("disk corrosion")


def test_a_doubtful_sign_is_not_multiplied(read):
    graph = read(
        "Subsidies increase exports. Higher exports affect wages.",
        "Tariffs reduce trade volume. Higher trade volume increases pollution.",
        "Higher trade volume reduces pollution.",
        *(f"{word} trade volume increases pollution." for word in ("Greater", "Rising")),
    )
    assert not graph.ask_link("subsidies", "wages")
    assert paths(graph.ask_link("tariffs", "pollution")) == [
        "tariff → trade volume ↓ → pollution ↓"
    ]


def test_a_report_prefers_harms_to_mere_things(read, tmp_path):
    things = "Heat affects nodes. Dust causes errors."
    graph = read(things, "Cold affects nodes. Typos cause errors.", "Fires cause data loss.")
    graph.brief(output=tmp_path / "all.md")
    opening = (tmp_path / "all.md").read_text("utf-8").splitlines()[2]
    assert "data loss" in opening.partition("error")[0].partition("node")[0]
