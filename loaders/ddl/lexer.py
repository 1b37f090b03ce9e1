"""A cursor over SQL text that knows where each dialect's strings, names and comments end."""

import re
from functools import cached_property

from kg.loaders.ddl.tokens import WORD, SqlError, Token

STANDARD_STRING = r"'(?:[^']++|'')*+'"
ESCAPED_STRING = r"'(?:[^'\\]++|''|\\.)*+'"
AFTER_QUOTE = re.compile(r"[\s,;)|+:.]|\Z")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "0": ""}
CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">"}
TABLE_LINE = re.compile(r"[\n;][ \t]*+CREATE\s+TABLE\b", re.IGNORECASE)
COMMENT_EDGE = re.compile(r"/\*|\*/")
LINE_END = re.compile(r"[ \t,]*+(?:\n|\Z)")


def unescaped(body: str, backslashes: bool) -> str:
    """The text of a string, from what stands between its quotes."""
    if not backslashes or "\\" not in body:
        return body.replace("''", "'")
    return re.sub(r"(?s)\\(.)|'(')", lambda m: m[2] or ESCAPES.get(m[1], m[1]), body)


class Lexer:
    """`mysql` says whether a backslash escapes a quote, and whether # always starts a comment."""

    def __init__(self, text: str, *, mysql: bool) -> None:
        self.text = text
        self.mysql = mysql
        self.position = 0
        self.dollar_strings = not mysql
        self.block_tag = ""  # the dollar quote that will close the code being read
        self.string_pattern = ESCAPED_STRING if mysql else STANDARD_STRING
        self._nested_comments = not mysql
        hash_comment = r"\#" if mysql else r"\#++(?!\S)"  # elsewhere #name is a temporary table
        escape_prefix = r"(?:N|_utf8\w*)?" if mysql else "E"
        double_quoted = self.string_pattern.replace("'", '"')
        self._token = re.compile(
            rf"""\s*+(?:
              (?P<line_comment>(?:--|{hash_comment})[^\n]*+)
            | (?P<block_comment>/\*)
            | (?P<oracle_string>N?Q')
            | (?P<escaped_string>{escape_prefix}{ESCAPED_STRING})
            | (?P<string>N?{self.string_pattern})
            | (?P<dollar_string>\$(?:[^\W\d]\w*+)?\$)
            | (?P<word>{WORD}++)
            | (?P<name>{double_quoted}|`(?:[^`]++|``)*+`
                | (?<!ARRAY)\[(?!')(?:[^\[\]\n]++|\]\]|\[[^\[\]\n]*+\]\])++\])
            | (?P<unclosed>['"`])
            | (?P<symbol>.)
            )""",
            re.VERBOSE | re.IGNORECASE | re.DOTALL,
        )

    def next(self) -> Token | None:
        """The next token. A comment has the key --, and text only if it ends its line."""
        match = self._token.match(self.text, self.position)
        if not match:
            self.position = len(self.text)
            return None
        kind = str(match.lastgroup)
        start, self.position = match.span(kind)
        raw = match[kind]
        key, text = (raw.upper(), raw) if kind in ("word", "symbol") else self._read(kind, raw)
        opens_line = self.text.find("\n", match.start(), start) >= 0
        is_path = raw[0] == "`" and not self.mysql and not self._is_dotted(start)
        return Token(key, text, start, self.position, opens_line, is_path)

    def read_up_to(self, closer: str, what: str) -> str:
        """Move past `closer`, and give the text before it."""
        start, end = self.position, self.text.find(closer, self.position)
        if end < 0:
            raise SqlError(start, f"{what} starts here and never ends; add its {closer.strip()}")
        self.position = end + len(closer)
        return self.text[start:end]

    def _is_dotted(self, start: int) -> bool:
        return "." in (self.text[start - 1 : start], self.text[self.position : self.position + 1])

    def _read(self, kind: str, raw: str) -> tuple[str, str]:
        if kind == "line_comment":
            return "--", raw.lstrip("-#").strip()
        if kind == "block_comment":
            text = self._read_comment()
            is_note = text[:1] != "!" and LINE_END.match(self.text, self.position)
            return "--", text.strip("* \t\n") if is_note else ""
        if kind == "dollar_string":
            return self._read_dollar(raw)
        if kind == "oracle_string":
            opener = self.text[self.position : self.position + 1]
            self.position += len(opener)
            return "'", self.read_up_to(CLOSERS.get(opener, opener) + "'", "a string")
        # A stray quote pairs with the opening quote of a later string, hiding what lies between.
        if kind == "unclosed" or (
            not AFTER_QUOTE.match(self.text, self.position) and TABLE_LINE.search(raw)
        ):
            problem = "a quote opens here and is not closed; close it."
            raise SqlError(self.position - len(raw), problem)
        if kind == "name":
            return '"', raw[1:-1].replace(raw[-1] * 2, raw[-1])
        body = raw[raw.index("'") + 1 : -1]
        return "'", unescaped(body, backslashes=kind != "string")

    def _read_dollar(self, tag: str) -> tuple[str, str]:
        if tag == self.block_tag or not self.dollar_strings:
            self.block_tag = ""
            return ";", tag
        if self.text[self.position : self.position + 1].isalpha() and self._is_oracle:
            return tag, tag  # $$PLSQL_UNIT and other compiler flags
        return "'", self.read_up_to(tag, "a string")

    @cached_property
    def _is_oracle(self) -> bool:
        return "VARCHAR2" in self.text or "varchar2" in self.text

    def _read_comment(self) -> str:
        """Comments nest in PostgreSQL and SQL Server. One that never balances shows they do not."""
        if self._nested_comments:
            depth = 1
            for edge in COMMENT_EDGE.finditer(self.text, self.position):
                depth += 1 if edge[0] == "/*" else -1
                if not depth:
                    start, self.position = self.position, edge.end()
                    return self.text[start : edge.start()]
            self._nested_comments = False
        return self.read_up_to("*/", "a comment")
