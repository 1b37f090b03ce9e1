"""The default method: each bridging term is a witness, as good as its rule, mention and seed."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from kg.graph.catalog import Catalog
from kg.relations import slices
from kg.tables import extended


def generate(catalog: Catalog, given: Mapping[str, Any], top: int) -> pa.Table:
    """The best `top` by their paths. With text, they are of one relation, and are ranked again."""
    session = catalog.session
    if not catalog.has_text:
        bridges = session.run("pairs/bridges", **given).to_pylist()
        return slices.run(session, "hypotheses/weigh", **given, bridges=bridges, top=top)
    from kg.text.ranking import Ranking

    [relation] = given["relations"]
    ranking = Ranking(session, session.run("pairs/usable_seeds", relation=relation))
    rows = slices.run(session, "hypotheses/weigh", **given, bridges=ranking.bridges(), top=top)
    return extended(ranking.of(rows.drop_columns("relation")), relation=relation)
