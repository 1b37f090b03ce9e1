"""Conventions are shown, corrected and kept; a glossary may hold for one schema."""

import pytest

import kg

COLUMNS = "NMSOUKO DSRIYUU TMNYUUKA RTNEBIKI CTSHUKKA FLKAKUTEI XQZ_CD".split()  # noqa: SIM905


@pytest.fixture
def schema(tmp_path):
    path = tmp_path / "stock.csv"
    path.write_text("table,column\n" + "".join(f"stock,{column}\n" for column in COLUMNS))
    return path


def english(graph, name):
    return {each.column: each.english for each in graph.dictionary(name)}


def test_a_correction_is_shown_and_outlives_the_schema(lexical_graph, schema):
    graph = lexical_graph
    graph.load_schema(schema, name="s")
    assert ("type", "ct", "count", "", 1, "CTSHUKKA", "learned") in list(graph.conventions("s"))

    graph.set_convention("s", "type", "CT", meaning="weight")
    graph.drop("s")
    graph.load_schema(schema, name="s")
    assert english(graph, "s")["CTSHUKKA"].endswith(" weight")
    shown = [each for each in graph.conventions("s") if each.token == "ct"]
    assert shown == [("type", "ct", "weight", "", 1, "CTSHUKKA", "given")]

    graph.forget_convention("s", "type", "ct")
    assert english(graph, "s")["CTSHUKKA"].endswith(" count")


def test_corrections_that_are_refused(graph, schema):
    graph.load_schema(schema, name="s")
    for arguments, options, message in [
        (("prefix", "zz"), {}, "No name there begins"),
        (("prefix", "ct"), {"table": "stok"}, "did you mean 'stock'"),
        (("prefix", "ct"), {"meaning": "weight"}, "Only a type"),
        (("language", "french"), {}, "english"),
    ]:
        with pytest.raises(kg.KgError, match=message):
            graph.set_convention("s", *arguments, **options)
    with pytest.raises(kg.NotFoundError, match="no such convention"):
        graph.forget_convention("s", "prefix", "ct")


def test_a_glossary_for_one_schema(lexical_graph, schema, tmp_path):
    graph = lexical_graph
    own, general = tmp_path / "own.csv", tmp_path / "general.csv"
    own.write_text("token,english\nxqz,harvest\n")
    general.write_text("token,english\nxqz,sowing\n")
    for name in "abc":
        graph.load_schema(schema, name=name)
    outcomes = [graph.load_lexicon(own, schema=name).outcome for name in "aba"]
    assert outcomes == ["loaded", "loaded", "unchanged"]
    graph.load_lexicon(general)
    assert [english(graph, name)["XQZ_CD"] for name in "ac"] == ["harvest code", "sowing code"]
    with pytest.raises(kg.NotFoundError, match="no schema 'd'"):
        graph.load_lexicon(own, schema="d")
