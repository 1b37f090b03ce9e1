"""The default method: each bridging term is a witness, as good as its rule, mention and seed."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pyarrow as pa

from kg.graph.catalog import Catalog
from kg.relations import slices
from kg.tables import extended


def generate(catalog: Catalog, given: Mapping[str, Any], top: int) -> pa.Table:
    """The best `top` by their paths. With text, they are of one relation, and are ranked again."""
    weigh = partial(
        slices.run, catalog.session, "hypotheses/weigh", slices.BY_PAIR, **given, top=top
    )
    if not catalog.has_text:
        return weigh(bridges=[{"term": "", "weight": 1.0}], alike=True)
    from kg.text.ranking import Ranking

    [relation] = given["relations"]
    seeds = catalog.session.run("pairs/usable_seeds", relation=relation)
    ranking = Ranking(catalog.session, seeds)
    rows = weigh(bridges=ranking.bridges(), alike=False)
    return extended(ranking.of(rows.drop_columns("relation")), relation=relation)
