"""The named queries of cypher/cookbook/.

A file's comments give its question, the command that stores what it reads, and its parameters:
`$name` is text, and `$name = 0.5` has that default.
"""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from kg.errors import QueryError
from kg.graph.catalog import unknown
from kg.records import Recipe

TERMS = ("term", "x", "y")  # the parameters that name a term

_NAME = re.compile(r"[a-z]+(?:[-_][a-z]+)*", re.IGNORECASE)
_KINDS: dict[type, tuple[list[type], str]] = {
    type(None): ([str], "text"),
    int: ([int], "a whole number"),
    float: ([int, float], "a number"),
}


@cache
def recipes() -> dict[str, Recipe]:
    found = {}
    for file in sorted((resources.files("kg.cypher") / "cookbook").iterdir(), key=str):
        name, text = file.name.removesuffix(".cypher"), file.read_text("utf-8")
        question, after, parameters = [*re.findall(r"(?m)^// ?(.*)", text), ""][:3]
        found[name] = Recipe(name, parameters, question, after.removeprefix("After: "), text)
    return found


def recipe(name: str) -> Recipe:
    if not (found := recipes().get(name.lower().replace("_", "-"))):
        raise unknown("cookbook query", name, recipes(), "`kg cookbook` lists them.")
    return found


def named(text: str) -> Recipe | None:
    """The recipe, if the text is a name: no reading statement of Cypher is one word."""
    name = text.strip().rstrip("; ")
    return recipe(name) if _NAME.fullmatch(name) else None


def command(recipe: Recipe) -> str:
    """The one that stores what it reads, such as "load text"."""
    return " ".join(word for word in recipe.after.split()[1:] if word.islower())


def defaults(recipe: Recipe) -> dict[str, Any]:
    """Each parameter's default; None for text that must be given."""
    found = re.findall(r"\$(\w+)(?: = ([\d.]+))?", recipe.parameters)
    return {name: json.loads(default or "null") for name, default in found}


def filled(recipe: Recipe, given: Mapping[str, Any]) -> dict[str, Any]:
    known = defaults(recipe)
    for name, value in given.items():
        if name not in known:
            raise QueryError(
                f"{recipe.name} has no ${name}; it takes {recipe.parameters or 'none'}."
            )
        kinds, wanted = _KINDS[type(known[name])]
        if type(value) not in kinds:
            raise QueryError(f"${name} must be {wanted}, not {value!r}.")
    return {name: value for name, value in (known | dict(given)).items() if value is not None}


def about_terms(
    cypher: str, parameters: Mapping[str, Any], terms: Mapping[str, list[str]]
) -> tuple[str, dict[str, Any]]:
    """A file compares with one name, so that it can be run as it is; a head word has several."""
    found = dict(parameters)
    for parameter, names in terms.items():
        if len(names) == 1:
            found[parameter] = names[0]
        else:
            cypher = re.sub(rf"= (\${parameter})\b", r"IN \1", cypher)
            found[parameter] = names
    return cypher, found


def parsed(query: str, typed: Mapping[str, str]) -> dict[str, Any]:
    """Parameters as typed: JSON, or else text. A recipe's text is text, even 42 or null."""
    recipe = named(query)
    texts = [name for name, value in defaults(recipe).items() if value is None] if recipe else []

    def value(text: str) -> Any:
        try:
            return json.loads(text)
        except ValueError:
            return text

    return {name: text if name in texts else value(text) for name, text in typed.items()}
