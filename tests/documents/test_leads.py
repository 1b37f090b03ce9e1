"""What the default method makes of text: changes, scores, filters and evidence."""

import json
import pickle

import pytest

import kg
from kg.documents.relations import ranking
from kg.documents.relations.signals import CASES


def by_pair(leads):
    return {lead[:2]: lead for lead in leads}


@pytest.fixture
def roads(graph, write):
    write("docs/empty.txt", "The sky is grey.")
    write("docs/north/a.txt", "Frost causes cracks. Cracks cause leaks.")
    write("docs/north/b.txt", "Salt causes rust.")
    write("docs/south/c.txt", "Rust causes holes. Drought causes forest fires.")
    write("docs/south/d.txt", "Forest fires cause smoke.")
    graph.load_text("docs")
    return graph


def test_a_lead_carries_the_changes_of_its_chain(graph, write):
    lines = [
        "Higher humidity causes corrosion. Corrosion causes leaks.",
        "A fall in rainfall reduces the harvest. A larger harvest increases exports.",
        "Tolls reduce traffic. A fall in traffic causes shop closures.",
        "Insulation prevents condensation. Condensation causes mold.",
    ]
    graph.load_text(write("a.txt", *lines))
    for _ in ("computed", "stored"):
        leads = graph.infer("causation")
        assert {(e.x, e.x_change, e.bridge, e.y, e.y_change) for e in leads} == {
            ("humidity", "up", "corrosion", "leak", ""),
            ("rainfall", "down", "harvest", "export", "down"),
            ("toll", "", "traffic", "shop closure", ""),
        }
    prevented = by_pair(graph.infer("prevention"))["insulation", "mold"]
    assert (prevented.x_change, prevented.y_change) == ("", "down")
    [path] = graph.explain("causation", "toll", "shop closure")
    assert (path.seed, path.mention) == ("toll → traffic ↓", "traffic ↓ → shop closure")
    graph.reject_pair("prevention", "toll", "traffic")
    assert ("toll", "shop closure") not in by_pair(graph.infer("causation"))


def test_two_falls_need_no_seed_of_causation(graph, write):
    graph.load_text(write("a.txt", "Tolls reduce traffic. A fall in traffic causes shop closures."))
    [lead] = graph.infer("causation")
    assert lead[:2] == ("toll", "shop closure")
    assert 0 < lead.score < 1


def test_filters_and_evidence(roads, cli, write):
    def found(**options):
        return {lead.x for lead in roads.infer("causation", **options)}

    leads = by_pair(roads.infer("causation"))
    assert {x: lead.sources for (x, _), lead in leads.items()} == {
        "frost": 1,
        "salt": 2,
        "drought": 2,
    }
    assert all(0 < lead.score < 1 for lead in leads.values())
    assert found(about="Holes") == {"salt"}
    assert found(across=True) == {"salt", "drought"}
    assert found(source="north") == {"frost"}
    assert found(source=["b.txt", "south"], across=True) == {"salt", "drought"}
    assert "leave out --source" in cli("infer", "causation", "--source", "b.txt").stderr
    with pytest.raises(kg.NotFoundError, match="no source or document"):
        found(source="west")

    chain = (
        "“Salt causes rust.” (north/b.txt, sentence 1) "
        "“Rust causes holes.” (south/c.txt, sentence 1)"
    )
    lead = by_pair(roads.infer("causation", evidence=True))["salt", "hole"]
    x, y, _, implicit = lead
    assert (x, y, implicit, lead.evidence) == ("salt", "hole", "N4S", chain)
    assert pickle.loads(pickle.dumps(lead))._asdict() == lead._asdict()
    assert chain.startswith(
        by_pair(roads.seeds("causation", evidence=True))["salt", "rust"].evidence
    )
    roads.accept_pair("causation", "salt", "hole")
    assert cli("acceptances", "--evidence", "--format", "csv").stdout.splitlines() == [
        "relation,x,y,evidence",
        f'causation,salt,hole,"{chain}"',
    ]
    roads.load_seeds(write("known.csv", "x,y", "leak,flooding"), "causation")
    assert found(source=["north", "known"]) == {"frost", "crack"}
    cited = by_pair(roads.infer("causation", evidence=True))["crack", "flooding"].evidence
    assert cited.endswith("(from a file)")


def test_more_documents_and_better_names_score_higher(graph, write):
    for number, opening in enumerate(["", "In adults, ", "As doctors know, "]):
        write(f"docs/{number}a.txt", f"{opening}smoking causes atherosclerosis.".capitalize())
        write(f"docs/{number}b.txt", f"{opening}atherosclerosis causes angina.".capitalize())
    write("docs/once.txt", "Atherosclerosis may cause claudication.")
    write("docs/vague.txt", "Habits cause atherosclerosis.")
    graph.load_text("docs")
    score = {pair: lead.score for pair, lead in by_pair(graph.infer("causation")).items()}
    assert score["smoking", "angina"] > score["smoking", "claudication"]
    assert score["smoking", "claudication"] > score["habit", "claudication"]


def test_the_weights_have_the_cases_of_the_code():
    fitted = json.loads(ranking.WEIGHTS.read_text("utf-8"))
    for model in ("rough", "close"):
        assert {len(weights) for weights in fitted[model].values()} == {len(CASES)}
