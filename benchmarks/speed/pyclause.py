"""kg's two shapes of rule by PyClause. This runs in PyClause's own Python.

    python pyclause.py TRAIN SUPPORT [VALID TEST]

It prints the rules' supports, after it has generated their pairs; or its candidates for each query.
"""

import json
import sys
from collections import defaultdict

from c_clause import Loader, RankingHandler, RulesHandler
from clause import Options

train, least, *others = sys.argv[1:]
ends: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
with open(train, encoding="utf-8") as file:  # noqa: PTH123
    for line in file:
        head, relation, tail = line.split()
        ends[relation][0].add(head)
        ends[relation][1].add(tail)

# Only the rules whose atoms have terms in common. A chain of one relation is of both types.
candidates = defaultdict(list)
for r, (heads, tails) in ends.items():
    for p, both in ends.items():
        for slot, (xs, ys), order in ((1, both, "{0},{1}"), (2, both[::-1], "{1},{0}")):
            if not (xs.isdisjoint(heads) or ys.isdisjoint(heads)):
                candidates[f"{r}(X,Y) <= {p}({order.format(*'XA')}), {r}(A,Y)"].append(
                    (r, p, 1, slot)
                )
            if not (xs.isdisjoint(tails) or ys.isdisjoint(tails)):
                candidates[f"{r}(X,Y) <= {r}(X,A), {p}({order.format(*'YA')})"].append(
                    (r, p, 2, slot)
                )

options = Options()
options.set("loader.b_max_branching_factor", -1)
options.set("rules_handler.collect_predictions", False)
loader = Loader(options.get("loader"))
loader.load_data(train, *others)
handler = RulesHandler(options.get("rules_handler"))
handler.calculate_predictions(rules=list(candidates), loader=loader)
counts = zip(candidates, handler.get_statistics(), strict=True)
kept = {rule: count for rule, count in counts if count[1] >= int(least)}

if others:
    loader.load_rules(rules=list(kept), stats=list(kept.values()))
    ranker = RankingHandler(options.get("ranking_handler"))
    ranker.calculate_ranking(loader=loader)
    answer = [ranker.get_ranking(direction=end, as_string=True) for end in ("tail", "head")]
else:
    options.set("rules_handler.collect_predictions", True)
    handler = RulesHandler(options.get("rules_handler"))
    handler.calculate_predictions(rules=list(kept), loader=loader)
    answer = [[*shape, count[1]] for rule, count in kept.items() for shape in candidates[rule]]
print(f"\n{json.dumps(answer)}")
