"""Why a pair is inferred, stated or denied: rules, bridging terms and sentences."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from kg.documents.parsing.analysis import ARROWS, DENIED, GAP, PREVENTION
from kg.documents.relations import priors
from kg.errors import NotFoundError
from kg.graph.catalog import Catalog, Result
from kg.records import Evidence, Rejection

Row = dict[str, Any]


class Traced(NamedTuple):
    """With the starts and stops of the two terms in each of its sentences."""

    evidence: Evidence
    mention_spans: list[int]
    seed_spans: list[int]
    quoted: list[Row]  # those sentences with their documents and pages, in the order of the path


class Explanation(NamedTuple):
    standing: str  # a seed, a denied pair, or empty for a hypothesis
    traces: list[Traced]
    total: int


class Witnesses:
    """Finds the sentences behind the mentions and seeds that join a pair and its bridges."""

    def __init__(self, catalog: Catalog, pair: list[str], bridges: set[str]) -> None:
        self._catalog = catalog
        self.slots = cache(self._slots)
        self._between: dict[tuple[str, str], list[Row]] = defaultdict(list)
        self._stated: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
        if catalog.has_text:
            ends = {"pair": pair, "terms": [*pair, *bridges]}
            for row in catalog.session.run("text/between", **ends).to_pylist():
                self._between[row["a"], row["b"]].append(row)
            for row in catalog.session.run("text/stated_between", **ends).to_pylist():
                self._stated[row["seed"], row["a"], row["b"]].append(_in_context(row))

    def of_seed(self, relation: str, x: str, y: str) -> list[Row]:
        """Those that assert it most surely come first, and those that deny it last."""
        from kg.documents.statements.templates import GENERAL

        slots = self.slots(relation) if relation in GENERAL.values() else {}
        rows = self._stated[relation, x, y] + [
            row | {"x_slot": x_slot, "score": slots[row["pattern"], x_slot]}
            for x_slot, pair in ((1, (x, y)), (2, (y, x)))
            for row in self._between[pair]
            if (row["pattern"], x_slot) in slots
        ]
        return sorted(
            rows,
            key=lambda r: (r["polarity"] == DENIED, r["polarity"], -r.get("weight", r["score"])),
        )

    def of_mention(self, a: str, pattern: str, b: str) -> list[Row]:
        if general := re.fullmatch(r"_ \[(.+)\] _", pattern):
            return self.of_seed(general[1], a, b)
        rows = [row for row in self._between[a, b] if pattern in (row["pattern"], row["surface"])]
        rows += [row for row in self._between[b, a] if pattern == row["surface"] != row["pattern"]]
        return [row for row in rows if row["polarity"] != DENIED]

    def _slots(self, relation: str) -> dict[tuple[str, int], float]:
        rows = self._catalog.session.run("text/patterns", relation=relation).to_pylist()
        return {(row["pattern"], row["x_slot"]): row["score"] for row in reversed(rows)}


def _in_context(statement: Row) -> Row:
    """Its text begins with the earlier sentences that name a side."""
    x, y = statement["x_start"], statement["y_start"]
    spans = [x, x + len(statement["x_text"]), y, y + len(statement["y_text"])]
    text = GAP.join(filter(None, (statement["context"], statement["text"])))
    return statement | {"text": text, "spans": spans}


def explain(catalog: Catalog, rules: Result, x: str, y: str, top: int | None = None) -> Explanation:
    relation = rules.subject
    if catalog.rejects(relation, x, y):
        what = "" if Rejection("pair", relation, x, y) in catalog.rejections else "A term of "
        raise NotFoundError(f"{what}({x}, {y}) was rejected; `kg rejections` lists what was.")
    found = catalog.session.run("pairs/standing", relation=relation, x=x, y=y)["standing"]
    standing, paths = str(found[0]) if len(found) else "", _paths(catalog, rules, x, y)
    if not standing and (x == y or not paths):
        reason = x != y and _refused(catalog, rules, x, y)
        raise NotFoundError(
            f"({x}, {y}) is no hypothesis of {relation}; "
            f"{reason or '`kg infer` lists those that are.'}"
        )
    witnesses = Witnesses(catalog, [x, y], {path["bridge"] for path in paths[:top]})
    statements = list(_statements(witnesses, relation, x, y)) if standing else []
    traces = chain(statements, (_traced(witnesses, relation, path, x, y) for path in paths))
    return Explanation(standing, list(islice(traces, top)), len(statements) + len(paths))


def _refused(catalog: Catalog, rules: Result, x: str, y: str) -> str:
    """Why, if only a change of sense breaks the chain."""
    if not (paths := _paths(catalog, rules, x, y, any_sense=True)):
        return ""
    witnesses = Witnesses(catalog, [x, y], {paths[0]["bridge"]})
    chain = _traced(witnesses, rules.subject, paths[0], x, y).evidence
    return (
        f"{chain.bridge} changes its sense from “{chain.mention_sense}” "
        f"to “{chain.seed_sense}”. `--bridges any` allows that."
    )


def _statements(witnesses: Witnesses, relation: str, x: str, y: str) -> Iterator[Traced]:
    for row in witnesses.of_seed(relation, x, y):
        said = _said(row)
        found = (row["pattern"], None, row["x_slot"], row["score"], "", said)
        text, source, spans = _quoted([row])
        yield Traced(Evidence(*found, row["polarity"], text, source, "", ""), spans, [], [row])


def _said(statement: Row) -> str:
    """In its pattern, unless that would hide a change."""
    x, y, x_change, y_change = (statement[f] for f in ("a", "b", "x_change", "y_change"))
    if statement["pattern"] and not (x_change or y_change):
        return filled(statement["pattern"], *((x, y) if statement["x_slot"] == 1 else (y, x)))
    verb = "prevents" if statement["relation"] == PREVENTION else "→"
    return " ".join(filter(None, (x, ARROWS.get(x_change), verb, y, ARROWS.get(y_change))))


def _paths(catalog: Catalog, rules: Result, x: str, y: str, any_sense: bool = False) -> list[Row]:
    found = catalog.session.run(
        "hypotheses/explain", relation=rules.subject, x=x, y=y, any_sense=any_sense
    )
    paths: list[Row] = found.to_pylist()
    paths.sort(key=lambda path: (-round(path["strength"], 9), *path.values()))
    if catalog.has_text and rules.options["method"] == "smoothed":  # it counts a bridge once
        best = {path["bridge"]: path for path in reversed(paths)}
        paths = [path for path in paths if path is best[path["bridge"]]]
        stored = catalog.session.run("hypotheses/find", relation=rules.subject, x=x, y=y)
        paths.sort(key=lambda path: path["bridge"] not in stored["bridge"].to_pylist())
    return paths


def _traced(witnesses: Witnesses, relation: str, path: Row, x: str, y: str) -> Traced:
    pattern, kind, x_slot, score, bridge, *_ = path.values()
    mentioned, seed = (x, (bridge, y)) if kind == 1 else (y, (x, bridge))
    a, b = (mentioned, bridge) if x_slot == 1 else (bridge, mentioned)
    said = (
        witnesses.of_mention(a, pattern, b),
        witnesses.of_seed(priors.seed_relation(relation, kind), *seed),
    )
    plain_seed = (" prevents " if kind == priors.TWO_FALLS else " → ").join(seed)
    of_mention, of_seed = map(_quoted, said)
    mention, stated = (
        _said(rows[0]) if rows and (rows[0].get("x_change") or rows[0].get("y_change")) else plain
        for rows, plain in zip(said, (filled(pattern, a, b), plain_seed), strict=True)
    )
    evidence = Evidence(
        *(pattern, kind, x_slot, score, bridge, mention, stated),
        *of_mention[:2],
        *of_seed[:2],
        *(_sense(rows, bridge) for rows in said),
    )
    quoted = [rows[0] for rows in (said if kind == 1 else reversed(said)) if rows]
    return Traced(evidence, of_mention[2], of_seed[2], quoted)


def _sense(rows: list[Row], term: str) -> str:
    """Of the term in the first sentence."""
    synset = rows and rows[0]["first_synset" if rows[0]["a"] == term else "second_synset"]
    return _described(synset) if synset else ""


@cache
def _described(synset: str) -> str:
    from kg.lexicon.lexicon import Installed

    [entry] = Installed().describe([synset]).to_pylist()
    return f"{synset} {entry['lemma']}: {entry['gloss']}"


def _quoted(rows: list[Row]) -> tuple[str, str, list[int]]:
    """The first sentence, where it stands, and where its terms do."""
    if not rows:
        return "", "", []
    return rows[0]["text"], place(rows[0]), rows[0]["spans"]


def place(row: Row) -> str:
    page = f", page {row['page']}" if row["page"] else ""
    sentence = f"sentence {row['position']}" if row["position"] else "title"
    return f"{row['document']}{page}, {sentence}"


def filled(pattern: str, first: str, second: str) -> str:
    """The pattern with its two blanks filled; one without blanks goes between the terms."""
    parts = re.split(r"(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", pattern)
    if len(parts) != 3:
        return f"{first} {pattern} {second}"
    return f"{parts[0]}{first}{parts[1]}{second}{parts[2]}"
