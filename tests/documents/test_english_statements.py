import pytest

from kg.documents.parsing.english import English
from kg.documents.parsing.english.parsing import parse
from kg.documents.parsing.english.tokens import tokenise
from kg.documents.parsing.english.wording import Wording

english = English()
SIGNS = {"": "", "up": "+", "down": "-"}


def shown(event):
    return event.name + SIGNS[event.change] + (f"@{event.refers}" if event.refers else "")


def reading(sentence):
    return english.analyse([sentence])[0].reading


def stated(sentence):
    """As "x > y" for a cause and "x ! y" for a prevention, without those that are denied."""
    return {
        f"{shown(each.x)} {'>' if each.relation == 'causation' else '!'} {shown(each.y)}"
        for each in reading(sentence).statements
        if each.polarity != "denied"
    }


@pytest.mark.parametrize(
    ("sentence", "pairs"),
    [
        ("The cellar flooded because the pump failed.", "pump failure > cellar flooding"),
        ("The failure of the pump caused a flood.", "pump failure > flood"),
        ("A failed pump caused a flood.", "pump failure > flood"),
        ("A short circuit caused the mixer to overheat.", "short circuit > mixer overheating"),
        ("A power surge corrupted the ledger.", "power+ > ledger corruption"),
        ("Mold causes coughs, rashes and fatigue.", "mold > cough; mold > rash; mold > fatigue"),
        ("A bug in the compiler caused the crash.", "bug in compiler > crash"),
        ("The clerk's mistake caused a delay at 10:45 CET.", "mistake > delay"),
        (
            "The router was misconfigured, leading to packet loss.",
            "router misconfiguration > packet loss",
        ),
        ("The pump failed due to cavitation.", "cavitation > pump failure"),
        ("The servers crashed because of a memory leak.", "memory leak > server crash"),
        ("A drought shifts the supply curve to the left.", "drought > supply-"),
        ("The server went down because of a flood.", "flood > server outage"),
        ("Heavy rain can increase your risk of flooding.", "heavy rain > flooding"),
        ("A lack of iron or zinc causes fatigue.", "iron- > fatigue; zinc- > fatigue"),
        ("Sleep is important for mood and can lower your risk for ulcers.", "sleep ! ulcer"),
        ("Grease prevents rust.", "grease ! rust"),
        ("To avoid scalding, we installed a thermostat.", "installing thermostat ! scalding"),
        ("Seat belts reduce the risk of injury.", "seat belt ! injury"),
        ("Strong `acid`{: .term} causes **burns**{: data-type='term'}.", "strong acid > burn"),
    ],
)
def test_events(sentence, pairs):
    assert stated(sentence) == set(pairs.split("; "))


@pytest.mark.parametrize(
    ("sentence", "pairs"),
    [
        (
            "The tank overflowed because the valve did not close.",
            "valve not closing > tank overflow",
        ),
        (
            "The tank overflowed because the crew could not reach any of the pumps.",
            "failure to reach pump > tank overflow",
        ),
        ("A fault at the dam caused a blackout.", "fault at dam > blackout"),
        ("The boiler's failure caused a flood.", "boiler failure > flood"),
        ("The storm led to an effort to rebuild the pier.", "storm > effort to rebuild pier"),
        ("Swings in interest rates cause bankruptcies.", "interest rate swing > bankruptcy"),
        ("The theft of signed and sealed ballots caused a riot.", "ballot theft > riot"),
        ("Frost makes it difficult to harvest beets.", "frost > difficulty harvesting beet"),
        ("Irrigation leads to growth in income.", "irrigation > income+"),
        ("Large deficits cause bankruptcies.", "deficit+ > bankruptcy"),
        ("Erosion was mitigated by planting trees.", "planting tree > erosion-"),
        ("This alert fires when the humidity exceeds 70%.", "humidity+ > @topic"),
    ],
)
def test_a_name_says_what_happened(sentence, pairs):
    assert stated(sentence) >= set(pairs.split("; "))


def test_a_side_whose_name_would_not_tell_keeps_only_its_words():
    sentence = "The flood resulted from a sharp increase."
    [(_, x, y, *_)] = reading(sentence).statements
    assert (x.name, x.refers, y.name) == ("", "", "flood")
    assert "increase" in sentence[x.start : x.stop]


@pytest.mark.parametrize(
    "sentence",
    [
        "Higher rents reduce savings.",
        "An increase in rents leads to lower savings.",
        "When rents rise, savings fall.",
        "Savings declined because rents went up.",
        "Savings are reduced by rising rents.",
        "The higher the rent, the lower the savings.",
    ],
)
def test_a_change_is_no_part_of_a_name(sentence):
    assert stated(sentence) == {"rent+ > saving-"}


@pytest.mark.parametrize(
    ("sentence", "pair"),
    [
        ("This caused a fire.", "@previous > fire"),
        ("As a result, the boiler exploded.", "@previous > boiler explosion"),
        ("The incident was caused by a gas leak.", "gas leak > @topic"),
        ("The root cause was a gas leak.", "gas leak > @topic"),
        ("Cause: A gas leak", "gas leak > @topic"),
        ("Root Cause", "@list > @topic"),
        ("Impact", "@topic > @list"),
        ("Rust can be caused by:", "@list > rust"),
        ("To prevent rust:", "@list ! rust"),
    ],
)
def test_sides_that_are_left_to_the_context(sentence, pair):
    assert stated(sentence) == {pair}


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("On Sunday the turbine failed.", "turbine failure"),
        ("The archive suffered an outage in May.", "archive outage"),
        ("Mail and search outage on 3 May", "mail and search outage"),
        ("Payment Gateway Down", "payment gateway outage"),
        ("A blocked drain", "blocked drain"),
        ("Frost caused a leak.", "leak"),
    ],
)
def test_the_main_event(sentence, name):
    assert reading(sentence).events[0].name == name


@pytest.mark.parametrize(
    "sentence",
    [
        "The porter is responsible for locking the doors.",
        "Census results from Peru show growth.",
        "The tunnel leads to the car park.",
        "The war lasted from 1914 to 1918.",
        "If the lamp is red, call the office.",
        "Rickets is characterized by soft bones and bowed legs.",
        "Even after the leak was mended, the cellar stayed damp.",
        "Turbine fire",
        "No storm damaged the roof.",
        "Does salt cause rust?",
        "Salt does not cause rust.",
        "The rust was wrongly attributed to salt.",
    ],
)
def test_no_cause(sentence):
    assert stated(sentence) == set()


def test_polarity():
    def moods(sentence):
        return {(each.x.name, each.polarity) for each in reading(sentence).statements}

    assert moods("Salt may cause rust.") == {("salt", "hedged")}
    assert moods("Rust is caused by salt rather than by sand.") - {("sand", "denied")} == {
        ("salt", "asserted")
    }
    assert moods("The car did not start because of rust.") == {("rust", "asserted")}


def test_a_sentence_reads_the_same_in_any_company():
    sentences = ["Salt causes rust.", "When rents rise, savings fall.", "Ice causes skids.", ""]
    together = [each.reading for each in english.analyse(sentences)]
    assert together == [reading(sentence) for sentence in sentences]
    assert together[0].statements


@pytest.mark.parametrize(
    "lead_in", ["There are two kinds of ladder:", "These pages address the repair of boilers:"]
)
def test_a_lead_in_with_no_word_of_causes_states_none(lead_in):
    assert not stated(lead_in)


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        ("The ferry sailed to the wrong island.", "ferry sailing to wrong island"),
        ("The tenants lost the ability to heat their flats.", "tenant losing ability to heat flat"),
        ("The guards were moved into the cellar at 9:15.", "guard moved into cellar"),
        ("Orchard irrigation and drainage failure", "orchard irrigation and drainage failure"),
        ("Power: the turbine failed.", "turbine failure"),
    ],
)
def test_a_name_keeps_the_words_that_a_shorter_one_would_lose(sentence, name):
    assert reading(sentence).events[0].name == name


def test_a_long_name_keeps_its_denial():
    [tree] = parse([tokenise("The town has no way to drain the marsh").words])
    assert Wording(tree, []).named().name.startswith("town not having way")


def test_a_verb_that_is_tagged_as_a_noun_still_gives_its_change():
    assert stated("If the price of diesel rises, fares go up.") == {"price of diesel+ > fare+"}


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("Drain the boiler.", "draining boiler@advice"),
        ("Remedy: Replace the worn seals.", "replacing worn seal@advice"),
        ("If the lamp is red, close the valve.", "closing valve@advice"),
        ("Drain blockage", "drain blockage"),
    ],
)
def test_an_instruction_is_told_from_a_report(line, event):
    assert shown(reading(line).events[0]) == event
