"""Users' text stays text where Markdown is read: in its own files, in dbt's docs and in dbdocs."""

import re

from kg.loaders.dictionary import plain

# With GitHub's formulas, mentions, emoji and bare links, and the braces of Jinja and Liquid.
# An underscore between letters is no markup, and names are full of them.
_MARKUP = re.compile(
    r"[\\`*\[\]<>&|~#$@{}]|(?<![^\W_])_|_(?![^\W_])|(?<=\{)%|:(?=//|\w+:(?!\d))|(?<=www)\.|^[-+=]"
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    """On one line."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain(text)))
