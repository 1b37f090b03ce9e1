"""Closed lists of English words, model-written from general usage."""


def listed(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


INVARIANT = listed("""
    diabetes measles mumps herpes rabies scabies rickets shingles hives aids caries ascites feces
    faeces series species news lens data media physics genetics mathematics economics politics
    ethics kinetics thermodynamics statistics pediatrics menses pons biceps triceps quadriceps
    forceps lupus sars mers sids clothes yaws pancreas asbestos chaos diarrhea stamina means
    capita kubernetes postgres jenkins devops analytics logistics
    """)
PLURALS = {
    "bacteria": "bacterium", "bases": "base", "leaves": "leaf", "lives": "life", "men": "man",
    "teeth": "tooth", "feet": "foot", "doses": "dose", "viruses": "virus", "gases": "gas",
    "lenses": "lens", "calories": "calorie", "fungi": "fungus", "axes": "axis", "uses": "use",
}  # fmt: skip

ARTICLES = listed("a an the")
DETERMINERS = ARTICLES | listed("""
    this that these those some any each every all both either neither no another my your his her
    its our their whose which what
    """)
PRONOUNS = listed("""
    i you he she it we they me him us them one ones someone anyone everyone something anything
    everything nothing none nobody somebody anybody others itself themselves yourself who whom
    etc etc. e.g. i.e. there here
    """)
NUMBERS = listed("""
    one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty
    hundred thousand million billion half
    """)
EMPTY_MODIFIERS = listed("""
    other certain many much more most several few various such same similar different common
    commonest severe mild moderate serious significant major minor main possible potential
    particular specific typical usual additional further numerous so-called very quite rather
    relatively extremely highly slightly fairly especially particularly also even only just often
    sometimes usually generally typically possibly probably mostly mainly about approximately
    nearly almost enough own important actual overall aforementioned following above known rare
    frequent occasional considerable substantial marked slight subsequent resulting resultant
    underlying associated related characteristic distinctive likely whole entire respective
    life-threatening potentially unusually abnormally so as then eventually eventual well-known
    affected given milder lasting ongoing latter former suspected lesser least
    """)
# After these an empty word is part of a name: "severe acute respiratory syndrome".
NAME_MODIFIERS = listed("acute combined variable depressive histocompatibility congenital")
EPONYMOUS = listed("""
    disease syndrome palsy sarcoma lymphoma tumor ataxia thyroiditis phenomenon law principle
    disorder dementia anemia esophagus contracture chorea area theory constant number sign
    """)
PREPOSITIONS = listed("""
    of in on at to for from by with without into onto as against after before during between
    among through throughout within about around over under across via upon near like than
    toward towards following including despite inside outside along behind beyond per
    """)
_GRAMMATICAL = listed("""
    and or but nor not n't is are was were be been has have had do does did can may might could
    will would should must when where while because if whether how why
    """)
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | PRONOUNS | _GRAMMATICAL
PARTICLES = listed("up down out off away back on over about forth apart together")

LABELLED = listed("type class stage grade phase complex factor group step figure table war")
KINDS = listed("type kind form sort subtype variety class example species category")
RISKS = listed("risk chance likelihood odds odd probability incidence danger possibility")
# "A number of X" is X, whatever stands before "number".
TRANSPARENT = KINDS | listed("""
    group range series set pair couple lot lots plenty host combination collection majority
    percent percentage % dozen hundred thousand million one some many most all any each both
    several few much none either neither two three four five half development presence onset
    occurrence appearance episode bout case attack outbreak period instance history feeling
    sense use administration intake consumption ingestion dose injection infusion piece bit
    spectrum array multitude handful existence emergence recurrence strain symptom sign feature
    manifestation effect deal strand layer sheet
    """)
# These are transparent too, unless a word says how much: "a low level of iron" is not iron.
MEASURES = RISKS | listed("""
    amount number level quantity concentration degree rate frequency proportion intake
    consumption dose
    """)
DEGREES = listed("""
    low lower lowered reduced decreased diminished insufficient inadequate deficient high higher
    elevated increased raised excess excessive abnormal too
    """)
LOWERED = listed("low lower lowered reduced decreased diminished less smaller little minimal")
LIGHT_GERUNDS = listed(
    "having getting taking using developing being receiving contracting following"
)

# Nouns that say little alone, so that a clause after their complement is about them.
RELATIONAL = listed("""
    lack loss absence shortage deficiency excess inflammation infection swelling enlargement
    narrowing blockage obstruction hardening thickening thinning weakening scarring destruction
    degeneration deterioration breakdown buildup build-up accumulation overgrowth growth
    production overproduction formation release secretion removal failure death rupture
    disruption impairment malfunction dysfunction malformation abnormality underdevelopment
    inhibition activation stimulation suppression depletion deletion duplication mutation
    reduction elevation dilation dilatation constriction contraction compression irritation
    shortness weakness paralysis atrophy collapse decline alteration disorder disease defect
    increase decrease change inactivation degradation proliferation retention damage injury
    """)
# The prepositions, beside "of", whose object completes a noun.
COMPLEMENTS = {
    noun: listed(prepositions)
    for nouns, prepositions in (
        ("mutation defect change increase decrease reduction decline drop rise", "in"),
        ("deficiency abnormality alteration variation variant deletion imbalance", "in"),
        ("elevation difference disturbance impairment delay fall deficit error disruption", "in"),
        ("damage injury exposure", "to"),
        ("resistance sensitivity allergy reaction response trauma susceptibility", "to"),
        ("problem difficulty trouble contact infection", "with"),
        ("pressure", "on"),
    )
    for noun in listed(nouns)
}
# Nouns that name a relation: "a cause of Y" is no term, but says how another term stands to Y.
ROLES = listed("""
    cause result consequence symptom sign complication effect side_effect risk_factor factor
    feature manifestation source trigger component ingredient constituent part member name term
    product byproduct by-product treatment cure remedy reason role building_block raw_material
    contributor outcome hallmark precursor agent
    """)
COMPOUND_NOUNS = frozenset(role for role in ROLES if " " in role)
