import subprocess
import sys
from importlib.resources import files

import pytest

from kg.documents.parsing.english import English, model
from kg.documents.parsing.english.extraction import MAX_LINKS
from kg.errors import InputError

english = English()

# As a user would type them. kg's own causes are read by the reader, not by patterns.
TYPED = {
    "causation": """X causes Y; X induces Y; X triggers Y; X leads to Y; X results in Y;
        Y results from X; Y is due to X; X is a cause of Y; X increases the risk of Y;
        X produces Y [effect]; Y is a symptom of X; X thereby causes Y;
        Y [effect] from X""",
    "prevention": """X prevents Y; X protects against Y; X reduces the risk of Y;
        X protects from Y; X is used to prevent Y""",
}


def templates(relation):
    if relation in TYPED:
        return [line.strip() for line in TYPED[relation].split(";")]
    text = (
        files("kg.documents.parsing.english")
        .joinpath(f"relations/{relation}.txt")
        .read_text("utf-8")
    )
    return [line.split("\t")[0] for line in text.splitlines() if not line.startswith("#")]


def links(sentence):
    [found] = english.analyse([sentence])
    names = [phrase.name for phrase in found.phrases]
    return {(names[k.first], k.pattern, names[k.second], k.polarity) for k in found.links}


def matches(sentence, lines):
    slots = dict(pair for line in lines for pair in english.read_template(line))
    return {
        (a, b, polarity) if slot == 1 else (b, a, polarity)
        for a, pattern, b, polarity in links(sentence)
        if (slot := slots.get(english.pattern_key(pattern)))
    }


def stated(sentence, relation="causation"):
    """Pairs as "x > y", followed by the polarity unless it is asserted."""
    found = matches(sentence, templates(relation))
    return {f"{x} > {y} {polarity}".removesuffix(" asserted") for x, y, polarity in found}


def moods(sentence):
    return {each.polarity for each in english.analyse([sentence])[0].reading.statements}


@pytest.mark.parametrize(
    ("sentence", "pairs"),
    [
        ("Smoking causes cancer.", "smoking > cancer"),
        ("Stress causes ulcers.", "stress > ulcer"),
        ("Rain causes floods", "rain > flood"),
        ("Zorblax causes flimitis.", "zorblax > flimitis"),
        ("Dust triggers sneezing.", "dust > sneezing"),
        ("Rain leads to rust.", "rain > rust"),
        ("The root cause of the outage was a short circuit.", "short circuit > outage"),
        ("E. coli can cause diarrhea.", "e. coli > diarrhea"),
        ("Gout is caused by alcohol.", "alcohol > gout"),
        ("Gout results from alcohol.", "alcohol > gout"),
        ("Alcohol results in gout.", "alcohol > gout"),
        ("Disease-causing bacteria live in water.", "bacterium > disease"),
        ("Drug-induced hepatitis is rare.", "drug > hepatitis"),
        ("Smoking increases the risk of developing type 2 diabetes.", "smoking > type 2 diabetes"),
        ("The risk of stroke is increased by smoking.", "smoking > stroke"),
        ("Obesity is one of the leading causes of heart disease.", "obesity > heart disease"),
        ("Smoking, a major cause of cancer, is common.", "smoking > cancer"),
        ("Symptoms of measles include fever and a rash.", "measles > fever; measles > rash"),
        ("Anemia causes symptoms such as fatigue and pallor.", "anemia > fatigue; anemia > pallor"),
        (
            "Alcohol causes liver and kidney damage.",
            "alcohol > liver damage; alcohol > kidney damage",
        ),
        ("Alcohol causes nausea and muscle pain.", "alcohol > nausea; alcohol > muscle pain"),
        ("Mumps causes loss of hearing and fever.", "mumps > hearing loss; mumps > fever"),
        (
            "Malaria, which is caused by parasites, causes fever.",
            "parasite > malaria; malaria > fever",
        ),
        ("Acne is a disease that causes pimples.", "acne > pimple; disease > pimple"),
        ("Mutations in the FGFR3 gene cause dwarfism.", "mutation in fgfr3 gene > dwarfism"),
        (
            "Botulism causes weak muscles (hypotonia).",
            "botulism > weak muscle; botulism > hypotonia",
        ),
        ("Drinking too much alcohol causes cirrhosis.", "drinking too much alcohol > cirrhosis"),
        ("Too little iron causes anemia.", "too little iron > anemia"),
        ("The virus damages the liver, causing jaundice.", "virus > jaundice"),
        ("The pain from the injury was sharp.", "injury > pain"),
        ("CONCLUSIONS: Cisplatin causes deafness.", "cisplatin > deafness"),
        (
            "Smoking not only causes cancer but also leads to gout.",
            "smoking > cancer; smoking > gout",
        ),
        ("There is no doubt that smoking causes cancer.", "smoking > cancer"),
        ("Smoking causes cancer but not gout.", "smoking > cancer; smoking > gout denied"),
        ("Gout is caused by beer, not by smoking.", "beer > gout; smoking > gout denied"),
        ("Neither salt nor sugar causes gout.", "salt > gout denied; sugar > gout denied"),
    ],
)
def test_causes(sentence, pairs):
    assert stated(sentence) == set(pairs.split("; "))


@pytest.mark.parametrize(
    "sentence",
    [
        "Vaccines do not cause autism.",
        "Vaccines don’t cause autism.",
        "Vaccines dont cause autism.",
        "Vaccines never cause autism.",
        "Vaccines cannot cause autism.",
        "No vaccine causes autism.",
        "Vaccines failed to cause autism.",
        "Vaccines are not a cause of autism.",
        "Vaccines have not been shown to cause autism.",
        "There is no evidence that vaccines cause autism.",
        "It is a myth that vaccines cause autism.",
        "The idea that vaccines cause autism is a myth.",
    ],
)
def test_denials(sentence):
    assert stated(sentence) == {"vaccine > autism denied"}
    assert moods(sentence) <= {"denied"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Stress may cause ulcers.",
        "Stress could cause ulcers.",
        "Stress possibly causes ulcers.",
        "Stress is thought to cause ulcers.",
        "Stress is a possible cause of ulcers.",
        "Studies suggest that stress causes ulcers.",
        "If stress causes ulcers, we must act.",
    ],
)
def test_hedges(sentence):
    assert stated(sentence) == {"stress > ulcer hedged"}
    assert moods(sentence) == {"hedged"}


@pytest.mark.parametrize(
    "sentence",
    [
        "Does stress cause ulcers?",
        "We tested whether stress causes ulcers.",
        "It is not known if stress causes ulcers.",
        "It causes ulcers.",
        "Anemia causes the heart to race.",
        "The vaccine prevents the virus from causing pneumonia.",
        "The letter from the bank was short.",
        "The factory produces cars.",
        "Plants make bread from nothing but flour.",
        "Measles is characterized by fever.",
    ],
)
def test_sentences_that_state_no_cause_or_prevention(sentence):
    assert stated(sentence) | stated(sentence, "prevention") == set()


@pytest.mark.parametrize(
    ("relation", "sentence", "pairs"),
    [
        ("prevention", "Calcium prevents fractures.", "calcium > fracture"),
        ("prevention", "Exercise helps prevent stroke.", "exercise > stroke"),
        ("prevention", "Exercise reduces the risk of stroke.", "exercise > stroke"),
        ("prevention", "Fluoride protects teeth from decay.", "fluoride > decay"),
        ("material", "Bronze is made of copper and tin.", "copper > bronze; tin > bronze"),
        ("material", "Bakers make bread from flour.", "flour > bread"),
        ("kind", "Fruits such as oranges and figs are sweet.", "orange > fruit; fig > fruit"),
        ("kind", "Melanoma is a form of cancer.", "melanoma > cancer"),
        ("alias", "Rubella, also known as German measles, is rare.", "german measles > rubella"),
    ],
)
def test_other_relations(relation, sentence, pairs):
    assert stated(sentence, relation) == set(pairs.split("; "))


def test_phrases_spans_surface_and_abbreviations():
    sentence = "Chronic kidney disease (CKD) is often caused by the high blood pressure."
    [found] = english.analyse([sentence])
    assert [(sentence[start:stop], name) for start, stop, name in found.phrases] == [
        ("Chronic kidney disease", "chronic kidney disease"),
        ("high blood pressure", "high blood pressure"),
    ]
    assert found.links == [(0, 1, "_ caused by _", "_ (ckd) is often caused by the _", "asserted")]
    assert found.abbreviations == [("ckd", "chronic kidney disease")]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Alzheimer's disease", "alzheimer disease"),
        ("the common cold", "common cold"),
        ("many severe headaches", "headache"),
        ("type 2 diabetes", "type 2 diabetes"),
        ("measles", "measles"),
        ("AIDS", "aids"),
        ("NSAIDs", "nsaid"),
        ("hepatitis A", "hepatitis a"),
        ("bacteria", "bacterium"),
        ("a rare type of cancer", "cancer"),
        ("inflammation of the liver", "liver inflammation"),
        ("failed pumps", "pump failure"),
        ("slow writes", "slow write"),
        ("K. pneumoniae", "k. pneumoniae"),
        ("Listeria monocytogenes", "listeria monocytogenes"),
        ("status.example.org", "status.example.org"),
        ("low levels of iron", "low level of iron"),
        ("exposure to asbestos", "exposure to asbestos"),
    ],
)
def test_typed_and_parsed_names_agree(typed, name):
    assert english.term_name(typed) == english.term_name(name) == name
    assert stated(f"The accident was caused by {typed}.") == {f"{name} > accident"}


@pytest.mark.parametrize(
    ("template", "sentence"),
    [
        ("X treats Y", "Aspirin treated the gout."),
        ("X treats Y", "Gout has been treated by aspirin."),
        ("Y is treated with X", "Gout can be treated with aspirin."),
        ("X is used to treat Y", "Doctors use aspirin to treat gout."),
        ("X is a good remedy for Y", "The best remedy for gout is aspirin."),
        ("X plays an important role in Y", "Aspirin plays a role in gout."),
        ("X breaks Y down", "Aspirin breaks down gout."),
        ("X makes Y worse", "Aspirin makes gout worse."),
        ("treatment of Y with X", "We studied the treatment of gout with aspirin."),
        ("X upregulates Y", "Aspirin upregulates gout."),
    ],
)
def test_templates(template, sentence):
    assert matches(sentence, [template]) == {("aspirin", "gout", "asserted")}


@pytest.mark.parametrize("template", ["", "X causes", "X Y", "X binds Y to Y", "X is not Y"])
def test_unreadable_templates(template):
    with pytest.raises(InputError, match="Cannot read the pattern"):
        english.read_template(template)


def test_no_built_in_pattern_has_two_meanings():
    relations = ("material", "kind", "alias")
    meanings = {
        (key, relation, slot)
        for relation in relations
        for line in templates(relation)
        for key, slot in english.read_template(line)
    }
    assert len({key for key, _, _ in meanings}) == len(meanings)


def test_vague_terms():
    vague = ["people", "condition", "health problem", "mutation", "overactive protein", "type 2"]
    specific = ["heart problem", "mutation in fgfr3 gene", "slow growth", "diabetes type 2", "pain"]
    assert [name for name in vague + specific if english.is_vague(name)] == vague


def test_odd_sentences():
    odd = ["", " ", "(a)", "?", "due to", "東京", "_ _", "a ( b [ c", "x " * 5000]
    assert [found.links for found in english.analyse(odd)] == [[]] * len(odd)
    nouns = ", ".join(f"toxin{letter}" for letter in "abcdefghijklmnop")
    [found] = english.analyse([f"The {nouns} can cause {nouns.replace('toxin', 'fever')}."])
    assert len(found.links) <= MAX_LINKS


def test_names_and_templates_need_no_parser():
    code = (
        "import sys; from kg.documents.parsing.english import English; e = English();"
        "e.term_name('cats'); e.read_template('X eats Y'); e.is_vague('cat');"
        "sys.exit('spacy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_chosen_model(monkeypatch, tmp_path):
    installed = model.folder()
    monkeypatch.setenv(model.VARIABLE, str(installed))
    assert model.folder() == installed
    monkeypatch.setenv(model.VARIABLE, str(tmp_path))
    with pytest.raises(InputError, match="unset it"):
        model.folder()


@pytest.mark.parametrize(
    "sentence",
    ["Root cause analysis", "See the root cause summary.", "We stopped the pump because of noise."],
)
def test_no_cause_is_read_into(sentence):
    assert not stated(sentence)


def test_what_is_applied_for_a_purpose():
    assert stated("Grease was applied to prevent corrosion.", "prevention") == {
        "grease > corrosion"
    }
