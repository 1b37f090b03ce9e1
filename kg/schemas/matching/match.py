"""Matching two schemas, and writing the proposals onto the graph."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from kg.base.arrays import Bools, Floats, Ints, best_of_each
from kg.base.names import place
from kg.base.tables import rows_of
from kg.graph.catalog import Catalog
from kg.records import Review
from kg.schemas.matching import evidence, reasons, scoring
from kg.schemas.matching.candidates import Pairs, candidates
from kg.schemas.matching.profiles import Profiles

log = logging.getLogger(__name__)


def match(catalog: Catalog, source: str, target: str, depth: int) -> int:
    """Both schemas must have their senses. Gives the number of proposals that it stored."""
    log.info("Reading what is known of %s and %s", source, target)
    profiles = Profiles(catalog, source, target)
    catalog.session.run("matches/remove", source=source, target=target)
    if not 0 < profiles.sources < len(profiles.columns):
        return 0
    edges = _proposals(profiles, catalog.reviews.get((source, target), []), depth)
    catalog.session.add_edges("Column", "MATCHES", "Column", edges)
    return len(edges)


def ranked(source: Ints, chance: Floats, depth: Ints | int) -> tuple[Ints, Ints]:
    """The best rows of each source and their ranks. Ties go to the earlier target."""
    rows = best_of_each(source, np.log(chance + 1e-300).round(7), depth)
    return rows, np.arange(len(rows)) - np.searchsorted(source[rows], source[rows]) + 1


def _proposals(profiles: Profiles, reviews: Sequence[Review], depth: int) -> pa.Table:
    count, model = len(profiles.columns), scoring.fitted()
    accepted, rejected, decided = _decisions(profiles, reviews)
    spare = int(np.bincount(rejected // count, minlength=1).max())
    pairs = candidates(profiles, depth + spare, accepted)
    log.info("Scoring %s pairs", f"{len(pairs.source):,}")
    is_accepted, is_rejected = (
        np.isin(pairs.source * count + pairs.target, k) for k in (accepted, rejected)
    )
    verdict = np.where(is_accepted, 1, -1 * (is_rejected | decided[pairs.source]))
    found = evidence.own(profiles, pairs)
    chance = scoring.chances(profiles, pairs, found, model, verdict)
    # The other proposals for a settled column keep their order, with next to no chance.
    chance = np.where(is_accepted, 1, chance * np.where(verdict < 0, 0.01, 1))

    allowed = np.flatnonzero(~is_rejected)
    needed = np.maximum(np.bincount(accepted // count, minlength=count), depth)
    rows, rank = ranked(pairs.source[allowed], chance[allowed], needed[pairs.source[allowed]])
    rows = allowed[rows]
    best, is_accepted = Pairs(pairs.source[rows], pairs.target[rows]), is_accepted[rows]
    why = reasons.reasons(profiles, best, {kind: values[rows] for kind, values in found.items()})
    keys = pa.array([column.key for column in profiles.columns])
    return rows_of(
        source=keys.take(best.source),
        target=keys.take(best.target),
        score=chance[rows].round(6),
        rank=rank,
        confident=is_accepted | confident(chance[rows], rank, model),
        reason=pa.array(
            [
                "accepted; " * yes + text
                for yes, text in zip(is_accepted.tolist(), why, strict=True)
            ],
            pa.string(),
        ),
    )


def confident(chance: Floats, rank: Ints, model: scoring.Model) -> Bools:
    return np.where(rank == 1, chance, 0) >= model.threshold


def _decisions(profiles: Profiles, reviews: Sequence[Review]) -> tuple[Ints, Ints, Bools]:
    """The accepted and the rejected pairs as keys, and whether each column is settled."""
    rows = defaultdict(list)
    for at, column in enumerate(profiles.columns):
        rows[at < profiles.sources, place(column.table, column.name)].append(at)
    count = len(profiles.columns)
    keys: dict[str, list[int]] = {"accepted": [], "rejected": []}
    decided = np.zeros(count, bool)
    for review in reviews:
        sources, targets = rows[True, place(*review[:2])], rows[False, place(*review[2:4])]
        keys[review.verdict] += [
            source * count + target for source in sources for target in targets
        ]
        # A column whose accepted target has left the schema is open again.
        if review.verdict == "accepted" and (targets or not review.target_column):
            decided[sources] = True
    return np.array(keys["accepted"], np.int64), np.array(keys["rejected"], np.int64), decided
