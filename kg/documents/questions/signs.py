"""Whether a link's sign is sure enough to be multiplied along a chain."""

from kg.documents.parsing.analysis import DOWN
from kg.documents.questions import wording
from kg.documents.questions.links import Link, Links

OUTNUMBERED = 3  # times as many documents


def is_sure(link: Link, links: Links) -> bool:
    says_how_y_moves = any(claim.outcome for claim in link.claims)
    if not says_how_y_moves and link.y in links.quantities and not wording.is_harm(link.y):
        return False  # "lower sales led to a profit of 5 million"
    opposite = links.between(link.wider or link.x, link.y, -link.sign)
    if not opposite:
        return True
    if opposite.sources >= OUTNUMBERED * link.sources:
        return False
    if says_how_y_moves:
        return True
    if opposite.sources >= link.sources and any(claim.outcome for claim in opposite.claims):
        return False
    if any(claim.x_change for claim in link.claims):
        return True
    # "Demand causes slumps", where the text also has falling demand cause them.
    return not any(claim.x_change == DOWN for claim in opposite.claims)
