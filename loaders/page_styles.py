"""What a web page's own CSS says of its elements: hidden, inline, block or raised."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import tinycss2  # type: ignore[import-untyped]
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

PROPERTIES = ("display", "visibility", "vertical-align")


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool


def styles_of(tree: LexborHTMLParser) -> dict[int, dict[str, str]]:
    """The PROPERTIES that are set on each element, by its `mem_id`. Linked sheets are not read."""
    found: list[tuple[tuple[int, ...], Declaration, list[LexborNode]]] = []  # by rank
    for sheet in tree.css("style:not(noscript *)"):
        if _is_for_wide_screens(sheet.attributes.get("media") or ""):
            for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet.text())):
                try:
                    nodes = tree.css(selector)
                except SelectolaxError:  # a browser, too, skips a selector that it does not know
                    continue
                weight = (0, selector.count("#"), sum(map(selector.count, ".[:")))
                found += [((each.important, *weight), each, nodes) for each in declarations]
    for node in tree.css("[style]"):
        declarations = _declarations(node.attributes["style"] or "")
        found += [((each.important, 1), each, [node]) for each in declarations]
    styles: dict[int, dict[str, str]] = defaultdict(dict)
    for _, (name, value, _), nodes in sorted(found, key=lambda each: each[0]):
        for node in nodes:
            styles[node.mem_id][name] = value
    return styles


def _is_for_wide_screens(media: str) -> bool:
    return not any(word in media.lower() for word in ("print", "max-", "speech"))


def _rules(rules: list[Any]) -> Iterator[tuple[str, list[Declaration]]]:
    for rule in rules:
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            selector: list[Any] = []
            for token in [*rule.prelude, ","]:
                if token != ",":
                    selector.append(token)
                    continue
                yield tinycss2.serialize(selector).strip(), declarations
                selector = []
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            inner = tinycss2.parse_rule_list(rule.content or [])
            if _is_for_wide_screens(tinycss2.serialize(rule.prelude)):
                yield from _rules([each for each in inner if each.type == "qualified-rule"])


def _declarations(block: Any) -> list[Declaration]:
    return [
        Declaration(each.lower_name, tinycss2.serialize(each.value).strip().lower(), each.important)
        for each in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if each.type == "declaration" and each.lower_name in PROPERTIES
    ]
