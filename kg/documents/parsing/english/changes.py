"""Words that say that something goes up or down, model-written from general usage."""

from kg.documents.parsing.analysis import DOWN, UP
from kg.documents.parsing.english.lexicon import infinitive
from kg.documents.parsing.english.tree import Node
from kg.documents.parsing.english.words import listed


def _signed(up: str, down: str) -> dict[str, str]:
    return dict.fromkeys(listed(up), UP) | dict.fromkeys(listed(down), DOWN)


ADJECTIVES = _signed(
    """high higher elevated increased increasing rising raised growing greater larger bigger more
    excess excessive stronger soaring surging heightened improved expanded additional extra better
    """,
    """low lower lowered reduced decreased decreasing declining falling diminished smaller less
    fewer weaker weak insufficient inadequate shrinking scarce little plummeting plunging
    """,
)
NOUNS = _signed(
    "increase rise spike surge jump hike boost burst elevation uptick upturn excess influx",
    "decrease decline reduction fall drop drop-off cut dip lack absence",
)
# "Growth in sales" is more sales, but a "growth of the skin" is a thing of its own.
NOUNS_BEFORE_IN = NOUNS | _signed("growth gain improvement advance expansion", "slowdown slump")
SIZES = _signed("large big huge massive enormous", "small tiny")  # of a sum, such as a deficit
VERBS = _signed(
    """increase rise raise grow climb soar surge spike jump boost double triple elevate amplify
    expand strengthen accelerate intensify stimulate encourage promote spur enhance improve widen
    heighten exacerbate aggravate appreciate inflate lift multiply prolong go_up push_up
    drive_up bid_up speed_up shoot_up scale_up ramp_up pick_up move_up
    extend pull_up swell quadruple edge_up
    """,
    """decrease fall reduce lower decline drop shrink diminish cut weaken lessen dampen depress
    discourage curb limit restrict erode plunge plummet tumble sink contract depreciate ease relieve
    alleviate mitigate attenuate minimize suppress deter undermine shorten dwindle halve slash
    go_down push_down drive_down bring_down scale_back scale_down cut_back crowd_out
    cut_down hold_down lack dry_up come_down sag restrain pull_down wipe_out
    """,
)
# A quantity that passes a number is high.
PASSING = listed("exceed cross surpass top")
# Slower growth is less growth, but slower queries are not fewer queries.
PACES = _signed("faster", "slow slower slow_down")
PACED = listed("growth inflation economy production spending demand activity rate progress")
# A curve that shifts to the right stands for more of what it shows.
SHIFTS = _signed("right rightward outward", "left leftward inward")
# These have no direction.
UNSIGNED = listed("change movement swing shift fluctuation variation difference")


def of_verb(verb: Node) -> str:
    particle = verb.child("prt")
    return VERBS.get(f"{verb.lemma} {particle.lower}" if particle else verb.lemma, "")


def may_change(word: Node) -> bool:
    """Whether the word can be what says that something goes up or down."""
    if word.lower in ADJECTIVES or word.lower in SIZES or word.lower in PACES:
        return True
    verb = infinitive(word.lower)
    moves = verb in VERBS or verb in PASSING or verb in PACES or bool(of_verb(word))
    return moves or word.lemma in NOUNS_BEFORE_IN


def combined(outer: str, inner: str) -> str:
    """Less of a fall is a rise."""
    if outer and inner:
        return UP if outer == inner else DOWN
    return outer or inner
