"""Matching two schemas, and writing the proposals onto the graph."""

import logging
from functools import partial

import numpy as np
import pyarrow as pa

from kg.base.arrays import Bools, Floats, Ints
from kg.base.tables import rows_of
from kg.graph.catalog import Catalog
from kg.lexicon import lexicon
from kg.schemas.matching import columns, embeddings, reasons, scoring, stored
from kg.schemas.matching.candidates import candidates
from kg.schemas.matching.comparison import Comparison
from kg.schemas.matching.decided import Decisions
from kg.schemas.matching.profiles import Profiles
from kg.schemas.matching.selection import ranked, select

log = logging.getLogger(__name__)


def match(catalog: Catalog, source: str, target: str, depth: int) -> int:
    """Both schemas must have their senses and keys. Gives the number of proposals for columns."""
    log.info("Reading what is known of %s and %s", source, target)
    session = catalog.session
    stored.remove(session, source, target)
    left, right = columns.read(session, source), columns.read(session, target)
    if not left or not right:
        return 0
    profiles = Profiles(left, right, partial(embeddings.embed, session), lexicon.of(catalog))
    decisions = Decisions(profiles, catalog.reviews.get((source, target), []))
    spare = int(np.bincount(decisions.columns.rejected // len(profiles.columns), minlength=1).max())
    pairs = candidates(
        profiles, depth + spare, decisions.columns.accepted, decisions.tables.accepted
    )
    log.info("Scoring %s pairs", f"{len(pairs.source):,}")
    comparison = Comparison(profiles, pairs)
    verdicts = decisions.verdicts(comparison)
    chances = scoring.chances(comparison, scoring.fitted(), verdicts)
    chosen = select(comparison, chances, verdicts)

    tables = comparison.tables
    barred = decisions.barred_tables(comparison)
    rows, rank = _kept(tables.left, chances.tables, chosen.tables, barred, depth)
    keys = pa.array([table.key for table in profiles.tables])
    edges = rows_of(
        source=keys.take(tables.left[rows]),
        target=keys.take(tables.right[rows]),
        score=chances.tables[rows].round(6),
        rank=rank,
        confident=chosen.tables[rows],
        accepted=verdicts.tables[rows] > 0,
        reason=pa.array(reasons.of_tables(comparison, chosen, verdicts, rows), pa.string()),
    )
    session.add_edges("Table", "CORRESPONDS", "Table", edges)

    barred = decisions.barred_columns(comparison)
    rows, rank = _kept(pairs.source, chosen.chance, chosen.columns, barred, depth)
    keys = pa.array([column.key for column in profiles.columns])
    edges = rows_of(
        source=keys.take(pairs.source[rows]),
        target=keys.take(pairs.target[rows]),
        score=chosen.chance[rows].round(6),
        rank=rank,
        confident=chosen.columns[rows],
        reason=pa.array(reasons.of_columns(comparison, chosen, verdicts, rows), pa.string()),
        part=chosen.part[rows],
        unmatched=chances.unmatched[pairs.source[rows]].round(6),
    )
    session.add_edges("Column", "MATCHES", "Column", edges)
    return len(edges)


def _kept(
    source: Ints, chance: Floats, confident: Bools, barred: Bools, depth: int
) -> tuple[Ints, Ints]:
    """Each source's best rows and its confident ones, with their ranks."""
    allowed = np.flatnonzero(~barred)
    rows, rank = ranked(source[allowed], chance[allowed], len(allowed))
    is_kept = (rank <= depth) | confident[allowed[rows]]
    return allowed[rows][is_kept], rank[is_kept]
