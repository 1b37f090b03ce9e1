"""Sides that a sentence leaves to its document, on readings that are written out here."""

import pytest

from kg.documents.parsing.analysis import (
    ADVICE,
    ASSERTED,
    DOWN,
    LIST,
    PREVIOUS,
    SUMMED,
    TOPIC,
    UP,
    Event,
    Reading,
    Statement,
)
from kg.documents.statements.context import NEAR_TITLE, ONE_TOPIC, Context, Line

THIS, THE_TOPIC, EACH = (Event(0, 0, "", refers=where) for where in (PREVIOUS, TOPIC, LIST))


def event(name):
    return Event(0, len(name), name) if isinstance(name, str) else name


def reports(name, opens="paragraph"):
    is_sentence = opens in ("paragraph", "")
    return Line(name + "." * is_sentence, opens, Reading([], [event(name)]))


def states(x, y, text="It is so.", opens=""):
    x, y = event(x), event(y)
    return Line(text, opens, Reading([Statement("causation", x, y, ASSERTED, 0.9)], [y, x]))


def resolved(*lines, title=""):
    first = Line(title, "", Reading([], [event(title)] if title else []))
    return [
        (each.x.event.name, each.y.event.name) for each in Context([first, *lines]).statements()
    ]


def test_this_is_the_last_effect_even_if_that_was_itself_resolved():
    lines = reports("dam failure"), states(THIS, "flood"), states(THIS, "crop loss")
    assert resolved(*lines) == [("dam failure", "flood"), ("flood", "crop loss")]


def test_what_cannot_be_resolved_has_no_name():
    assert resolved(states(THIS, "flood")) == [("", "flood")]
    assert resolved(reports("problem"), states(THIS, "flood")) == [("", "flood")]
    items = reports("frost", "item"), reports("hail", "item")
    assert resolved(*items, states(THIS, "flood", opens="paragraph")) == [("", "flood")]


def test_a_side_is_never_resolved_to_the_other():
    assert resolved(states("rain", "flood"), states(THIS, "flood"))[1] == ("", "flood")


def test_a_noun_finds_its_kind_or_keeps_its_name():
    these = Event(0, 0, "crack", refers=PREVIOUS)
    lines = reports("fatigue crack"), reports("inspection", "")
    assert resolved(*lines, states(these, "leak")) == [("fatigue crack", "leak")]
    assert resolved(lines[1], states(these, "leak")) == [("crack", "leak")]


def test_the_topic_is_the_title_or_else_the_opening():
    lines = reports("Overview", "h2"), reports("ferry delay"), reports("refund", "")
    assert resolved(*lines, states("fog", THE_TOPIC)) == [("fog", "ferry delay")]
    assert resolved(*lines, states("fog", THE_TOPIC), title="port closure") == [
        ("fog", "port closure")
    ]


def test_a_long_document_has_no_one_topic():
    lines = [reports("filler text")] * ONE_TOPIC + [reports("bank run")]
    assert resolved(*lines, states("rumour", Event(0, 5, "", refers=TOPIC)), title="gold coin") == [
        ("rumour", "bank run")
    ]


def test_far_from_the_title_a_reason_is_that_of_the_sentence_before():
    lines = [reports("filler text")] * NEAR_TITLE + [reports("bank run")]
    assert resolved(*lines, states("rumour", THE_TOPIC), title="gold coin") == [
        ("rumour", "bank run")
    ]


def test_a_summary_takes_a_recent_event_that_moves_the_same_way():
    def moves(name, change):
        return Line(f"{name}.", "", Reading([], [Event(0, len(name), name, change)]))

    summary = states(Event(0, 0, "", refers=SUMMED), Event(0, 6, "profit", UP))
    lines = moves("export", UP), moves("tourism", DOWN)
    assert resolved(*lines, summary) == [("export", "profit")]
    assert resolved(lines[1], summary) == []


def test_a_repeated_heading_belongs_to_the_heading_above():
    causes = states(EACH, THE_TOPIC, "Causes", "h3")
    lines = [reports("gout", "h2"), causes, reports("uric acid")]
    lines += [reports("scurvy", "h2"), causes, reports("poor diet")]
    assert resolved(*lines, title="old ailments") == [
        ("uric acid", "gout"),
        ("poor diet", "scurvy"),
    ]


@pytest.mark.parametrize("marked", [True, False])
def test_a_list_ends_with_its_items(marked):
    items = [reports(name, "item") for name in ("frost", "salt")]
    items = items if marked else [each._replace(opens="paragraph") for each in items]
    lines = states(EACH, "pothole", "Potholes come from:"), *items, reports("road repair")
    assert resolved(*lines) == [("frost", "pothole"), ("salt", "pothole")]


def test_a_cause_heading_takes_the_start_of_a_chain_and_an_impact_its_end():
    chain = states("loose bolt", "vibration", opens="paragraph")
    cause, impact = states(EACH, THE_TOPIC, "Cause", "h2"), states(THE_TOPIC, EACH, "Impact", "h2")
    assert resolved(cause, chain, title="fan failure")[0] == ("loose bolt", "fan failure")
    assert resolved(impact, chain, title="fan failure")[0] == ("fan failure", "vibration")
    assert resolved(cause, impact, title="fan failure") == []


def advises(name):
    return Line(name, "item", Reading([], [Event(0, len(name), name, refers=ADVICE)]))


def test_an_instruction_in_a_list_may_prevent_but_is_no_cause():
    items = reports("frost", "item"), advises("draining pipe")
    lead_in = states(EACH, "burst", "Bursts come from:", "paragraph")
    assert resolved(lead_in, *items) == [("frost", "burst")]
    preventing = Statement("prevention", EACH, event("burst"), ASSERTED, 0.9)
    lead_in = Line("To prevent bursts:", "paragraph", Reading([preventing], []))
    assert resolved(lead_in, items[1]) == [("draining pipe", "burst")]


def test_an_instruction_is_not_what_happened():
    assert resolved(advises("draining pipe"), states("frost", THIS)) == [("frost", "")]
    assert resolved(advises("draining pipe"), states(THIS, "airlock")) == [
        ("draining pipe", "airlock")
    ]


@pytest.mark.parametrize(
    ("lead_in", "pairs"),
    [("The main impacts are these:", [("flood", "rot")]), ("A damp wall can point to:", [])],
)
def test_a_heading_has_no_claim_on_a_list_of_something_else(lead_in, pairs):
    heading = states(THE_TOPIC, EACH, "Impact", "h2")
    lines = heading, Line(lead_in, "paragraph", Reading([], [])), reports("rot", "item")
    assert resolved(*lines, title="flood") == pairs
