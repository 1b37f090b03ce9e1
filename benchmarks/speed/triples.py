"""Rules and hypotheses for all relations of the triple sets, beside PyClause and AMIE."""

import gzip
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

import kg
from benchmarks import measure
from kg.base.tables import tuples_of

SETS, SUPPORT = ("wn18rr", "fb15k-237"), 10
PATIENCE = 10  # a peer that is stopped gives no answers to compare
RULES = "MATCH (r:Rule) RETURN r.relation, r.pattern, r.type, r.x_slot, r.support"
Supports = dict[tuple[Any, ...], int]
Query = tuple[str, str, bool]  # a relation, a term, and whether that is the head


def unpacked(data: Path, name: str, part: str, folder: Path) -> Path:
    path = folder / f"{name}-{part}.tsv"
    path.write_bytes(
        gzip.decompress((data / f"relations/triples/{name}/{part}.tsv.gz").read_bytes())
    )
    return path


def pyclause(*arguments: object, seconds: float = 0) -> tuple[measure.Run, Any]:
    script = Path(__file__).with_name("pyclause.py")
    run = measure.run(os.environ["KG_PYCLAUSE"], script, *arguments, seconds_allowed=seconds)
    return run, json.loads(run.stdout.splitlines()[-1])


def by_pyclause(path: Path, seconds: float) -> tuple[measure.Run, Supports]:
    run, rules = pyclause(path, SUPPORT, seconds=seconds)
    return run, {tuple(rule[:-1]): rule[-1] for rule in rules}


def by_amie(path: Path, seconds: float) -> tuple[measure.Run, Supports]:
    """It cannot be kept to kg's shapes, so it mines all rules of three atoms, and applies none."""
    limits = "-mins", SUPPORT, "-minis", 1, "-minhc", 0, "-minpca", 0, "-pm", "support"
    command = "java", "-jar", os.environ["KG_AMIE"], *limits, "-maxad", 3, "-full", path
    run, rules = measure.run(*command, seconds_allowed=seconds), {}
    for line in run.stdout.splitlines():
        rule, *figures = line.split("\t")
        atoms = re.findall(r"(\?\w)\s+(\S+)\s+(\?\w)", rule)
        if "=>" in rule and len(atoms) == 3:
            *body, (head, relation, tail) = atoms
            for (a, pattern, b), seed in (body, body[::-1]):
                for kind, x, bridge in ((1, head, seed[0]), (2, tail, seed[2])):
                    wanted = (bridge, relation, tail) if kind == 1 else (head, relation, bridge)
                    if seed == wanted and {a, b} == {x, bridge} and bridge not in (head, tail):
                        rules[relation, pattern, kind, 1 if a == x else 2] = int(figures[3])
    return run, rules


def speed(data: Path, database: Path) -> None:
    peers = {"KG_PYCLAUSE": by_pyclause, "KG_AMIE": by_amie}
    peers = {name[3:]: peer for name, peer in peers.items() if name in os.environ}
    planted = database.with_name("planted.tsv")
    lines = (f"a{n}\tp\tb{n}\nb{n}\tr\tc{n}\n" + f"a{n}\tr\tc{n}\n" * (n < 30) for n in range(40))
    planted.write_text("".join(lines))
    for name, peer in peers.items():
        assert peer(planted, 60)[1]["r", "p", 1, 1] == 30, name
    for name in SETS:
        path, own = unpacked(data, name, "train", database.parent), database.with_name(name)
        load = measure.kg(own, "load", "triples", path)
        infer = measure.kg(own, "infer-all", "--min-support", SUPPORT, "--format", "csv")
        ours = infer._replace(seconds=load.seconds + infer.seconds)
        rules = {row[:-1]: row[-1] for row in kg.open(own).query(RULES).tuples()}
        measure.show(f"{name}: kg, {len(rules):,} rules", ours)
        for title, peer in peers.items():
            try:
                run, theirs = peer(path, PATIENCE * ours.seconds)
            except TimeoutError:
                print(f"| {name}: {title} | stopped at {PATIENCE}x kg's time |", flush=True)
                continue
            agreed = sum(theirs.get(rule) == support for rule, support in rules.items())
            remark = f"{run.seconds / ours.seconds:.2f}x kg's; the same support for {agreed:,} |"
            measure.show(f"{name}: {title}, {len(theirs):,} rules", run, remark)


def ranks(
    scores: Mapping[Query, Mapping[str, float]],
    test: Iterable[list[str]],
    known: Iterable[list[str]],
) -> str:
    """Filtered, in both directions. A tie takes its mean rank, and a missing answer scores 0."""
    true = defaultdict(set)
    for head, relation, tail in known:
        true[relation, head, True].add(tail)
        true[relation, tail, False].add(head)
    found = []
    for head, relation, tail in test:
        for query, answer in (((relation, head, True), tail), ((relation, tail, False), head)):
            own = scores.get(query, {})
            if answer not in own:
                found.append(float("inf"))
                continue
            rivals = [score for term, score in own.items() if term not in true[query]]
            found.append(1 + sum((s > own[answer]) + (s == own[answer]) / 2 for s in rivals))
    mrr, hits = sum(1 / rank for rank in found), sum(rank <= 10 for rank in found)
    return f"MRR {mrr / len(found):.3f} | Hits@10 {hits / len(found):.3f}"


def links(data: Path, database: Path) -> None:
    for name in ("umls", "kinship", *SETS):
        paths = [unpacked(data, name, p, database.parent) for p in ("train", "valid", "test")]
        parts = [[line.split("\t") for line in path.read_text().splitlines()] for path in paths]
        known, test = [row for part in parts for row in part], parts[2]
        graph = kg.open(database.with_name(name))
        graph.load_triples(paths[0])
        rows = graph.infer_all(top=10**9, min_support=SUPPORT).arrow
        scores: dict[Query, dict[str, float]] = defaultdict(dict)
        for given, wanted, at in (("x", "y", 0), ("y", "x", 2)):
            keys = pc.binary_join_element_wise(rows["relation"], rows[given], " ")
            asked = rows.filter(pc.is_in(keys, pa.array(f"{t[1]} {t[at]}" for t in test)))
            columns = asked.select(["relation", given, wanted, "score"])
            for relation, term, answer, score in tuples_of(columns):
                scores[relation, term, at == 0][answer] = score
        print(f"| {name}: kg | {ranks(scores, test, known)} |", flush=True)
        if "KG_PYCLAUSE" in os.environ:  # its lists are in order, with its own breaking of ties
            scores = {
                (relation, term, forwards): {each: -float(n) for n, (each, _) in enumerate(listed)}
                for forwards, side in zip(
                    (True, False), pyclause(paths[0], SUPPORT, *paths[1:])[1], strict=True
                )
                for relation, queries in side.items()
                for term, listed in queries.items()
            }
            print(f"| {name}: PyClause | {ranks(scores, test, known)} |", flush=True)
