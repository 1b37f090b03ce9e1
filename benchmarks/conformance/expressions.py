"""Expressions of a given kind over the variables in scope.

In a rule, <kind> stands for an expression of that kind or for one of CONSTANTS. No rule can fail,
as by dividing by zero. Floats stay exact and not negative, so that grouping and sorting by them
has one answer; the kind `number` holds the rest, and is only ever returned.
"""

import re
from typing import Any

from benchmarks.conformance import graph
from benchmarks.conformance.draft import Draft, Scope, Variable, fields, named, values
from benchmarks.conformance.patterns import pattern

SUBQUERY_ROOM = 12
CONSTANTS: dict[str, list[Any]] = {
    "int": [0, 1, 2, 3, 5, 10, -1, -7],
    "float": [0.25, 0.5, 0.75, 1.0, 1.5, 2.5],
    "text": ["virus", "cell", "none", "", "Café", "喫煙", "a b", "it's"],
    "bool": [True, False],
    "ints": [[1, 2, 3], [5, 3, 3, 0], [2], [4, None, 1], [-2, 7, 10, 1]],
    "texts": [graph.TERMS[:4], ["causation", "prevention"], ["b", "a", "b"], ["発熱", None, "é"]],
    "small": [0, 1, 2, 3],
    "positive": [1, 2, 3, 4, 7],
    "index": [0, 0, 1, 2, -1, -2, 9],
    "fragment": ["a", "e", "s", "c", "in", "i", " ", "é", "ス", "X", "t"],
    "separator": [" ", ",", "a", "_", "-"],
    "numeral": ["12", "-3", "2.75", "abc", "", "007"],
    "regex": [".*e.*", "(?i)[a-m].*", "[a-z]+", r"\w+ \w+.*", r".*\d.*", ".{1,5}", "c.*|.*s"],
}
OPERATORS = {
    "int": [
        *("<int> + <int>", "<int> - <int>", "<int> * <int>", "<int> / <positive>"),
        *("<int> % <positive>", "-abs(<int>)", "<int> + <int> * <small>", "<ints>[<index>]"),
    ],
    "float": ["<float> + <float>", "<float> * <float>", "<float> / 2", "abs(<int>) * <float>"],
    "text": ["<text> + <text>", "<text> + ' / ' + <text>", "<texts>[<index>]"],
    "bool": [
        *("<bool> AND <bool>", "<bool> OR <bool>", "<bool> OR <bool>", "<bool> XOR <bool>"),
        *("NOT <bool>", "<int> < <int>", "<int> >= <int>", "<int> <> <int>", "<int> % 2 = 0"),
        *("<float> > <float>", "<float> <= <int>", "0 < <int> <= 10", "<text> < <text>"),
        *("<text> <> <text>", "<text> STARTS WITH <fragment>", "<text> ENDS WITH <fragment>"),
        *("<text> CONTAINS <fragment>", "toLower(<text>) CONTAINS <fragment>", "<text> =~ <regex>"),
        *("<text> IS NULL", "<float> IS NOT NULL", "<int> IN <ints>", "NOT <text> IN <texts>"),
        *("<text> IN <text_bag>", "size(<text_bag>) > <small>", "<ints> <> <ints>"),
    ],
    "ints": ["<ints> + <ints>", "<ints>[<small>..]", "<ints>[..<index>]", "<ints> + [<int>]"],
    "texts": ["<texts> + <texts>", "<texts>[<small>..<positive>]", "<texts>[..<index>]"],
    "number": ["<int> / 3.0", "<float> - <float>", "<int> ^ 2", "<float> % 0.3", "<int> * 0.1"],
}
FUNCTIONS = {
    "int": [
        *("size(<text>)", "size(<texts>)", "size(<text_bag>)", "size(<int_bag>)", "abs(<int>)"),
        *("sign(<int>)", "toInteger(<float>)", "toInteger(<numeral>)", "toInteger(round(<float>))"),
        *("coalesce(<int>, <int>)", "head(<ints>)", "last(<ints>)"),
        "CASE WHEN <bool> THEN <int> ELSE <int> END",
    ],
    "float": [
        *("toFloat(abs(<int>))", "round(<float>)", "floor(<float>)", "ceil(<float>)"),
        *("abs(<float> - <float>)", "coalesce(<float>, 0.0)", "CASE WHEN <bool> THEN <float> END"),
    ],
    "text": [
        *("toUpper(<text>)", "toLower(<text>)", "trim(<text>)", "ltrim(<text>)", "rtrim(<text>)"),
        *("reverse(<text>)", "left(<text>, <small>)", "right(<text>, <positive>)"),
        *("substring(<text>, <small>)", "substring(<text>, <small>, <positive>)"),
        *("replace(<text>, <fragment>, <separator>)", "toString(<int>)", "toString(<bool>)"),
        *("toString(<float>)", "coalesce(<text>, <text>)", "head(<texts>)", "last(<texts>)"),
        "CASE WHEN <bool> THEN <text> WHEN <bool> THEN <text> ELSE 'other' END",
        "CASE <int> WHEN 0 THEN 'none' WHEN 1 THEN <text> END",
    ],
    "bool": ["coalesce(<bool>, true)", "isEmpty(<texts>)", "toBoolean(toString(<bool>))"],
    "ints": [
        *("[<int>, <int>]", "range(<small>, <positive>)", "range(10, 0, -3)", "tail(<ints>)"),
        *("reverse(<ints>)", "range(0, coalesce(<int>, 0) % 4)"),
    ],
    "texts": [
        "[<text>, <text>]",
        "split(<text>, <separator>)",
        "tail(<texts>)",
        "reverse(<texts>)",
    ],
    "number": [
        *("sqrt(<float>)", "log(1 + abs(<int>))", "exp(-abs(<float>))", "round(<float>, 2)"),
        *(
            "round(<int> / 2.0)",
            "round(<int> / 7.0, 1)",
            "toFloat(<numeral>)",
            "log10(2 + abs(<float>))",
        ),
    ],
    "map": [
        *("{name: <text>, size: <int>}", "{items: <ints>, inner: {ok: <bool>}}"),
        "[{key: <text>, value: <float>}]",
    ],
}
# Rules over a variable of the first kind, written @.
ACCESSORS = {
    ("node", "text"): ["labels(@)[0]", "head(labels(@))", "@['kg_key']"],
    ("node", "texts"): ["labels(@)"],
    ("node", "text_bag"): ["keys(@)"],
    ("node", "bool"): ["(@:Term)", "(@:Term OR @:Synset)", "(@ IS NOT NULL)"],
    ("node", "map"): ["properties(@)", "@ {.*}", "@ {.kg_key, .name}", "@ {.name, extra: <int>}"],
    ("edge", "text"): ["type(@)", "type(@)", "startNode(@).kg_key", "endNode(@).name"],
    ("edge", "text_bag"): ["keys(@)"],
    ("edge", "bool"): ["(type(@) <> 'MENTION')", "(startNode(@) <> endNode(@))"],
    ("edge", "map"): ["properties(@)", "@ {.score, kind: type(@)}"],
    ("edges", "int"): ["size(@)"],
    ("edges", "float"): ["head(@).score"],
    ("path", "int"): ["length(@)", "size(nodes(@))", "size(relationships(@))"],
    ("path", "text"): ["last(nodes(@)).kg_key", "nodes(@)[1].name", "type(relationships(@)[0])"],
    ("node_bag", "int"): ["size(@)"],
}


def expression(draft: Draft, scope: Scope, kind: str, depth: int) -> str:
    return _expression(draft, scope, kind, depth)[0]


def operand(draft: Draft, scope: Scope, kind: str, depth: int) -> str:
    """An expression that may stand beside an operator."""
    text, is_operation = _expression(draft, scope, kind, depth)
    return f"({text})" if is_operation else text


def condition(draft: Draft, scope: Scope, depth: int = 1) -> str:
    """What follows WHERE."""
    if depth and draft.chance(0.25):
        first, second = (condition(draft, scope, depth - 1) for _ in range(2))
        return f"({first}) {draft.pick(['AND', 'OR', 'OR'])} ({second})"
    nodes = named(scope, "node")
    if depth and nodes and draft.chance(0.18):
        found = pattern(draft, scope, SUBQUERY_ROOM, steps=draft.pick([1, 1, 2]), binds=False)
        return draft.pick(["", "NOT "]) + found.text
    if len(nodes) > 1 and draft.chance(0.15):
        a, b = draft.random.sample(nodes, 2)
        return draft.pick([f"{a} <> {b}", f"{a}.kg_key < {b}.kg_key", f"NOT {a} = {b}"])
    if draft.chance(0.55) and (comparison := _comparison(draft, scope)):
        return comparison
    return expression(draft, scope, "bool", depth + 1)


def _comparison(draft: Draft, scope: Scope) -> str | None:
    """A property against values that it has."""
    options = [
        (name, field)
        for name in named(scope, "node", "edge")
        for field in fields(scope[name].label)
    ]
    if not options:
        return None
    name, field = draft.pick(options)
    known = values(scope[name].label, field)
    if draft.chance(0.15):
        return f"{name}.{field} IS {draft.pick(['', 'NOT '])}NULL"
    if draft.chance(0.2):
        return f"{name}.{field} IN {draft.constant(draft.random.choices(known, k=4))}"
    operators = ["=", "<>"] if isinstance(known[0], bool) else ["=", "<>", "<", "<=", ">", ">="]
    return f"{name}.{field} {draft.pick(operators)} {draft.constant(draft.pick(known))}"


def _expression(draft: Draft, scope: Scope, kind: str, depth: int) -> tuple[str, bool]:
    """Its text, and whether it needs brackets beside an operator."""
    if kind.endswith("_bag"):
        return _bag(draft, scope, kind.removesuffix("_bag"), depth), False
    if kind not in FUNCTIONS:
        return draft.constant(draft.pick(CONSTANTS[kind])), False
    if draft.chance(0.15) and (text := _accessor(draft, scope, kind)):
        return text, False
    if depth <= 0 and kind in CONSTANTS:
        return _leaf(draft, scope, kind), False
    if draft.chance(0.15) and (text := _subquery(draft, scope, kind, depth - 1)):
        return text, False
    if draft.chance(0.3 if kind in ("ints", "texts") or named(scope, "path", "edges") else 0.08):
        text = _iteration(draft, scope, kind, depth - 1)
        if text:
            return text, False
    if kind == "map" and (text := _accessor(draft, scope, kind)) and draft.chance(0.6):
        return text, False
    rule = draft.pick(OPERATORS.get(kind, []) + FUNCTIONS[kind])
    return _filled(draft, scope, rule, depth - 1), rule not in FUNCTIONS[kind]


def _filled(draft: Draft, scope: Scope, rule: str, depth: int) -> str:
    def fill(hole: re.Match[str]) -> str:
        before, after = rule[: hole.start()], rule[hole.end() :]
        alone = before.endswith(("(", "[", ", ", ": ")) and after.startswith((")", "]", ",", "}"))
        inner = depth if draft.chance(0.5) else 0
        return (expression if alone else operand)(draft, scope, hole[1], inner)

    return re.sub(r"<(\w+)>", fill, rule)


def _leaf(draft: Draft, scope: Scope, kind: str) -> str:
    options = named(scope, kind) * 3
    for name in named(scope, "node", "edge"):
        options += [f"{name}.{f}" for f, its in fields(scope[name].label).items() if its == kind]
        if kind == "text" and scope[name].kind == "node":
            options.append(f"{name}.{'name' if scope[name].label == 'Term' else 'kg_key'}")
    if options and draft.chance(0.92):
        return draft.pick(options)
    return draft.constant(draft.pick(CONSTANTS[kind]))


def _accessor(draft: Draft, scope: Scope, kind: str) -> str | None:
    rules = [
        rule.replace("@", name)
        for name, variable in scope.items()
        for rule in ACCESSORS.get((variable.kind, kind), [])
    ]
    return _filled(draft, scope, draft.pick(rules), 0) if rules else None


def _bag(draft: Draft, scope: Scope, item: str, depth: int) -> str:
    kind = f"{item}_bag"
    if (bags := named(scope, kind)) and draft.chance(0.8):
        return draft.pick(bags)
    if draft.chance(0.1) and (text := _accessor(draft, scope, kind)):
        return text
    if (bags := named(scope, "node_bag")) and draft.chance(0.8):
        bag, name = draft.pick(bags), draft.name("x")
        value = expression(draft, {name: Variable("node", scope[bag].label)}, item, 0)
        return f"[{name} IN {bag} | {value}]"
    return _subquery(draft, scope, kind, depth - 1) or operand(draft, scope, f"{item}s", depth)


def _subquery(draft: Draft, scope: Scope, kind: str, depth: int) -> str | None:
    if not named(scope, "node") or kind not in (
        "int",
        "bool",
        "int_bag",
        "text_bag",
        "ints",
        "texts",
    ):
        return None
    found = pattern(draft, scope, SUBQUERY_ROOM, steps=draft.pick([1, 1, 1, 2]))
    new = {name: each for name, each in found.scope.items() if name not in scope} or scope
    body = found.text
    if draft.chance(0.35):
        body += f" WHERE {condition(draft, draft.pick([new, found.scope]), max(depth, 0))}"
    if kind == "int":
        return draft.pick(
            [f"COUNT {{ {body} }}", f"COUNT {{ MATCH {body} }}", f"size([{body} | 1])"]
        )
    if kind == "bool":
        return f"EXISTS {{ {draft.pick(['', 'MATCH '])}{body} }}"
    value = expression(draft, new, "int" if kind.startswith("int") else "text", 0)
    if kind.endswith("_bag"):
        return draft.pick([f"[{body} | {value}]", f"COLLECT {{ MATCH {body} RETURN {value} }}"])
    name, distinct = draft.name("v"), draft.pick(["", "DISTINCT "])
    order = name + draft.pick(["", " DESC", " LIMIT 2"])
    return f"COLLECT {{ MATCH {body} RETURN {distinct}{value} AS {name} ORDER BY {order} }}"


def _iteration(draft: Draft, scope: Scope, kind: str, depth: int) -> str | None:
    """A comprehension, a reduction or a quantifier."""
    if kind in ("number", "map"):
        return None
    sources = [(name, Variable("edge", scope[name].label)) for name in named(scope, "edges")]
    for path in named(scope, "path"):
        sources.append((f"nodes({path})", Variable("node", "Term")))
        sources.append((f"relationships({path})", Variable("edge", "SEED")))
    if sources:
        source, variable = draft.pick(sources)
    else:
        variable = Variable(draft.pick(["int", "text"]))
        order_counts = kind not in ("bool", "int")
        list_kind = variable.kind + ("s" if order_counts else draft.pick(["s", "_bag"]))
        source = operand(draft, scope, list_kind, depth)
    name = draft.name("x")
    inner, loop = {name: variable}, f"{name} IN {source}"
    if kind == "bool":
        quantifier = draft.pick(["any", "all", "none", "single"])
        return f"{quantifier}({loop} WHERE {condition(draft, inner, 0)})"
    if kind in ("ints", "texts"):
        where = f" WHERE {condition(draft, inner, 0)}" if draft.chance(0.4) else ""
        return f"[{loop}{where} | {expression(draft, inner, kind[:-1], draft.pick([0, 1]))}]"
    total, start = draft.name("total"), {"int": "0", "float": "0.0", "text": "''"}[kind]
    return f"reduce({total} = {start}, {loop} | {total} + {operand(draft, inner, kind, 0)})"
