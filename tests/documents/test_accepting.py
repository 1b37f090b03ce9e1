"""Accepting a hypothesis, and rejecting one that nothing rests on."""

from importlib import resources

import pytest

import kg

PAIR = ("causation", "smoking", "heart attack")


@pytest.fixture
def text(graph):
    graph.load_text(str(resources.files("kg.examples") / "documents"))
    return graph


def test_the_later_decision_stands(text, cli):
    inferred = list(text.infer("causation"))
    text.reject_pair(*PAIR)
    cli("accept", "causation", "Smoking", "heart attack")
    assert (list(text.acceptances()), list(text.rejections())) == ([PAIR], [])
    assert list(text.infer("causation")) == inferred
    assert cli("acceptances", "causation", "--format", "csv").stdout == (
        "relation,x,y\ncausation,smoking,heart attack\n"
    )
    text.reject_pair(*PAIR)
    assert list(text.acceptances()) == []
    with pytest.raises(kg.NotFoundError, match="not accepted"):
        text.accept_pair(*PAIR, undo=True)
    with pytest.raises(kg.NotFoundError, match="did you mean 'smoking'"):
        text.accept_pair("causation", "smokng", "heart attack")


def test_an_acceptance_follows_a_synonym_and_outlives_the_text(text, write):
    text.accept_pair(*PAIR)
    text.load_synonyms(write("s.csv", "term,synonym", "infarction,heart attack"))
    assert list(text.acceptances()) == [("causation", "smoking", "infarction")]
    text.drop("documents")
    assert list(text.acceptances("causation")) == [PAIR]
    text.accept_pair(*PAIR, undo=True)
    assert list(text.acceptances()) == []


@pytest.mark.parametrize("options", [{}, {"method": "paper", "classes": "none", "min_support": 1}])
def test_a_rejection_that_keeps_the_results_equals_learning_again(text, write, options):
    def results():
        inferred = list(text.infer("causation", **options))
        ranks = text.query("MATCH (:Term)-[h:HYPOTHESIS]->() RETURN h.rank AS n ORDER BY n")
        return inferred, ranks, list(text.rules("causation", **options)), list(text.status())

    text.load_text(
        write("more.txt", "Smoking causes cancer.", "Cancer causes pain.", "Smoking causes pain.")
    )
    before = results()[0]
    text.reject_pair("causation", *before[0][:2])
    assert not any("outdated" in item.detail for item in text.status())
    kept = results()
    assert kept[0] == before[1:]
    text.reject_term("coffee"), text.reject_term("coffee", undo=True)  # all is computed again
    assert results() == kept
    text.reject_pair("causation", *before[0][:2], undo=True)
    assert results()[0] == before
