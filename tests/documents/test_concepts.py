"""The names of one thing, narrower terms, and the user's merges."""

import pytest

import kg
from kg.documents.terms import kinds, variants


def paths(answers):
    return [answer.path for answer in answers]


@pytest.mark.parametrize(
    "names",
    [
        ("load balancer", "load-balancer", "loadbalancer"),
        ("brain tumor", "brain tumour", "tumour of brain"),
        ("hemolytic anemia", "haemolytic anaemia"),
        ("data center virtualization", "datacentre virtualisation"),
        ("type 2 diabetes", "type ii diabetes", "diabetes type 2"),
        ("sjogren syndrome", "sjögren syndrome"),
        ("listeria monocytogenes", "l. monocytogenes", "l monocytogenes"),
        ("サーバー障害", "サーバ障害", "サーバ・障害"),
        ("2型糖尿病", "Ⅱ型糖尿病", "糖尿病2型"),
        ("ばらつき", "バラツキ"),
    ],
)
def test_variants_take_one_name(names):
    frequency = {name: 10 - at for at, name in enumerate(names)}
    assert variants.leaders(frequency, ()) == dict.fromkeys(names[1:], names[0])
    assert variants.leaders(frequency, names) == {}


@pytest.mark.parametrize(
    "names",
    [
        ("oil can", "can of oil"),
        ("government investment", "investment in government"),
        ("client server traffic", "server client traffic"),
        ("version 1.2", "version 12"),
        ("recreation", "re-creation"),
        ("net", ".net"),
        ("c", "c++"),
        ("shoe", "she"),
        ("type 1 diabetes", "type ii diabetes"),
        ("escherichia coli", "entamoeba coli", "e. coli"),
        ("ビル", "ビール"),
        ("カラ", "カラー"),
    ],
)
def test_other_things_keep_their_names(names):
    assert variants.leaders(dict.fromkeys(names, 1), ()) == {}


def test_a_name_tells_its_wider_terms():
    narrower = ["acute lung infection", "infection in baby", "海外設備投資"]
    others = ["false alarm", "cost of infection", "heart attack", "非正規雇用", "非常口"]
    wider = ["lung infection", "infection", "alarm", "attack", "設備投資", "正規雇用", "常口"]
    assert set(kinds.edges({*narrower, *others, *wider})) == {
        ("acute lung infection", "lung infection"),
        ("acute lung infection", "infection"),
        ("lung infection", "infection"),
        ("infection in baby", "infection"),
        ("海外設備投資", "設備投資"),
    }


def test_variants_join_documents_until_the_user_parts_them(read, cli):
    graph = read("Radiation causes brain tumours.", "Brain tumors cause headaches.")
    for typed in ("brain tumours", "brain-tumor", "tumour of the brain"):
        assert [answer.x for answer in graph.ask_causes(typed)] == ["radiation"]
    assert graph.ask_link("radiation", "headaches")

    cli("reject", "merge", "brain tumours", "brain tumor")
    assert not graph.ask_link("radiation", "headaches")
    assert [row[:3] for row in graph.merges(decided=True)] == [
        ("brain tumor", "brain tumour", "rejected")
    ]
    graph.reject_merge("brain tumor", "brain tumour", undo=True)
    assert graph.ask_link("radiation", "headaches")


def test_a_proposed_merge_is_a_lasting_decision(read, cli, write):
    texts = ["Frost causes pipe corosion.", "Pipe corrosion causes floods. Pipe corrosion is bad."]
    graph = read(*texts)
    pair = ("pipe corrosion", "pipe corosion")
    assert [row[:3] for row in graph.merges()] == [(*pair, "spelling")]
    assert not graph.ask_link("frost", "floods") and not graph.infer("causation")

    graph.reject_merge(*pair)
    assert not graph.merges()
    assert "Merged 'pipe corosion' into 'pipe corrosion'" in cli("merge", *pair).stderr
    assert not graph.rejections() and not graph.merges()
    read(*texts, "Salt causes pipe-corosion.")
    assert {answer.x for answer in graph.ask_causes(pair[1])} == {"frost", "salt"}
    assert paths(graph.ask_link("frost", "floods")) == ["frost → pipe corrosion → flood"]

    graph.merge_terms(*pair, undo=True)
    assert not graph.ask_link("frost", "floods") and not graph.merges(decided=True)
    with pytest.raises(kg.NotFoundError, match="not merged by you"):
        graph.merge_terms(*pair, undo=True)

    cli("merges", "-o", "merges.csv")
    graph.load_synonyms("merges.csv")
    assert graph.ask_link("frost", "floods")
    with pytest.raises(kg.InputError, match="Your synonyms join"):
        graph.reject_merge(*pair)
    with pytest.raises(kg.NotFoundError, match="no term 'hail'"):
        graph.merge_terms("frost", "hail")
    with pytest.raises(kg.InputError, match="Both are"):
        graph.merge_terms("frost", "Frost")


def test_a_chain_passes_from_a_kind_to_its_class_and_never_back(read):
    graph = read(
        "Smoking causes chronic lung disease. Dust causes lung disease.",
        "Lung disease causes fatigue. Lung disease may cause insomnia.",
        "Chronic lung disease causes depression.",
    )
    chain = "smoking → chronic lung disease ⊂ lung disease → fatigue"
    assert paths(graph.ask_link("smoking", "fatigue")) == [chain]
    assert paths(graph.ask_causes("fatigue")) == [
        "lung disease → fatigue",
        "dust → lung disease → fatigue",
        chain,
    ]
    assert [(a.y, a.basis) for a in graph.ask_effects("chronic lung disease")] == [
        ("depression", "stated"),
        ("fatigue", "inferred"),
    ]
    assert {answer.basis for answer in graph.ask_effects("lung disease")} == {"stated"}
    assert not graph.ask_link("dust", "depression")
    assert not graph.ask_link("smoking", "insomnia")
    assert graph.explain("causation", "smoking", "fatigue")[-1].pattern == chain
    [row] = graph.explain("causation", "chronic lung disease", "fatigue")
    assert (row.bridge, row.seed_sentence) == ("lung disease", "Lung disease causes fatigue.")

    graph.reject_merge("lung disease", "chronic lung disease")
    assert not graph.ask_link("smoking", "fatigue")


def test_the_cookbook_takes_terms_as_a_question_does(read, caplog):
    graph = read("Storms cause power outages. Bad cables cause network outages.")
    assert {row["x"] for row in graph.query("stated-about", {"term": "Outages"})} == {
        "storm",
        "bad cable",
    }
    ends = {"x": "storms", "y": "outage"}
    assert [row["steps"] for row in graph.query("chains", ends)] == [1]
    assert [row["position"] for row in graph.query("sentences-with", ends)] == [1]
    assert graph.query("stated-about", {"term": "powr outage"}) == []
    assert "did you mean 'power outage'" in caplog.text
