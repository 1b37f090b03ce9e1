"""What a web page's own CSS says of its elements: hidden, inline, block or raised."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import tinycss2  # type: ignore[import-untyped]
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

PROPERTIES = ("display", "visibility", "vertical-align")


def styles_of(tree: LexborHTMLParser) -> dict[int, dict[str, str]]:
    """The PROPERTIES that are set on each element, by its `mem_id`. Linked sheets are not read."""
    found = []  # each is a rank in the cascade, a property, its value and the elements
    for sheet in tree.css("style:not(noscript *)"):
        if _is_for_wide_screens(sheet.attributes.get("media") or ""):
            for selector, declarations in _rules(tinycss2.parse_stylesheet(sheet.text())):
                try:
                    nodes = tree.css(selector)
                except SelectolaxError:  # a browser, too, skips a selector that it does not know
                    continue
                weight = (0, selector.count("#"), sum(map(selector.count, ".[:")))
                found += [((first, *weight), *rest, nodes) for first, *rest in declarations]
    for node in tree.css("[style]"):
        declarations = _declarations(node.attributes["style"] or "")
        found += [((first, 1, 0, 0), *rest, [node]) for first, *rest in declarations]
    styles: dict[int, dict[str, str]] = defaultdict(dict)
    for _, name, value, nodes in sorted(found, key=lambda each: each[0]):
        for node in nodes:
            styles[node.mem_id][name] = value
    return styles


def _is_for_wide_screens(media: str) -> bool:
    return not any(word in media.lower() for word in ("print", "max-", "speech"))


def _rules(rules: list[Any]) -> Iterator[tuple[str, list[tuple[Any, ...]]]]:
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


def _declarations(block: Any) -> list[tuple[Any, ...]]:
    """Whether each is !important, its property and its value."""
    return [
        (each.important, each.lower_name, tinycss2.serialize(each.value).strip().lower())
        for each in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if each.type == "declaration" and each.lower_name in PROPERTIES
    ]
