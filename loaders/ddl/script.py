"""Find the statements that define tables, and pass quickly over the rest of a dump.

Dumps cannot be cut at semicolons: SQL Server writes none, and procedures are full of them.
So the scanner looks for the opening words of a statement outside strings and comments.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kg.loaders.ddl.catalog import Catalog
from kg.loaders.ddl.lexer import AFTER_QUOTE, Lexer
from kg.loaders.ddl.tokens import WORD, Bare, SqlError, Token

MAX_DEPTH, MAX_TOKENS = 500, 1_000_000
GAP = r"(?:\s|/\*[^*]*+\*/|--[^\n]*+)++"
MODIFIER = rf"(?!(?:FOR|ON|AS|IS|ANY|RETURNS|TO|ALTER|DROP|CREATE)\b)\w++{GAP}"
# In a grant, CREATE TABLE is the name of a privilege.
NO_PRIVILEGE = r"\b(?!\s*+(?:[,;]|(?:TO|FROM|BY)\s))"
TABLE = f"TABLE{NO_PRIVILEGE}"
PATH = r"""(?:"[^"]*+"|[^\s("';])++"""
COMMENT_TEXT = r"(?:(?:IS|AS)\s*+)?'"
HEAD = re.compile(
    rf"""(?P<table_function>CREATE\s+(?:OR\s+REPLACE\s+)?TABLE\s+FUNCTION\s+[^\s(]++\s*+\()
    | (?P<create_table>(?:RE)?CREATE{GAP}(?:OR\s+ALTER\s+)?(?:{MODIFIER}){{0,6}}?{TABLE}
        | REPLACE\s+{TABLE} | ATTACH\s+TABLE(?=\s[^;(]{{1,300}}+\()
        | (?<![^\n;])CT(?=[ ]++[\w.$"]++\s*+\())
    | (?P<create_type>CREATE\s+(?:OR\s+REPLACE\s+)?(?:\w*EDITIONABLE\s+)?TYPE\s(?!\s*BODY\b))
    | (?P<unique_index>CREATE\s+UNIQUE\s+(?:\w*CLUSTERED\s+)?INDEX\s)
    | (?P<routine>(?:CREATE|RECREATE|ALTER)\s+(?:OR\s+\w+\s+)?
        (?:\w*EDITIONABLE\s+|DEFINER\s*=\s*\S+\s+)?
        (?:PROC|PROCEDURE|FUNCTION|TRIGGER|PACKAGE|EVENT|TYPE\s+BODY){NO_PRIVILEGE})
    | (?P<alter_table>ALTER\s+(?:FOREIGN\s+)?{TABLE})
    | (?P<drop_table>DROP\s+(?:FOREIGN\s+)?{TABLE})
    | (?P<rename_table>RENAME\s+TABLE\b)
    | (?P<rename_column>RENAME\s+COLUMN\s+(?=[\w"]++\.))
    | (?P<comment>(?:COMMENT|LABEL)\s+(?:IF\s+EXISTS\s+)?ON\s+
        (?=(?:FOREIGN\s+)?TABLE\b | COLUMN\b | {PATH}\s*+(?:\(|{COMMENT_TEXT}))
        | COMMENT\s+(?=[\w"]++\.{PATH}\s*+{COMMENT_TEXT}))
    | (?P<sp_rename>\[?sp_rename\b\]?)
    | (?P<property>\[?sp_(?:add|update)extendedproperty\b\]?)
    | (?P<search_path>(?:(?<![^\n;])SET\s+search_path|SET\s+CURRENT_SCHEMA)\s*(?:=|TO\b))
    | (?P<copy>COPY\s++(?:"[^"]*+"|[^\s(;"])++\s*+(?:\((?:"[^"]*+"|[^()"])*+\))?
        \s*+FROM\s+STDIN\b[^\n]*+)
    | (?P<block>DO\s+(?:LANGUAGE\s+\w+\s+)?(?P<tag>\$\w*\$))
    | (?P<dynamic>(?:EXECUTE\s+IMMEDIATE|EXEC(?:UTE)?\s*\(?|sp_executesql(?:\s+@\w+\s*=)?)
        \s*+(?=N?(?:Q'.|')\s*(?:CREATE|ALTER|DROP|COMMENT)\s))
    | (?P<ignored>SHOW\s+CREATE\b|ALTER\s+(?:PUBLICATION|EXTENSION)\s[^;']*+)""",
    re.VERBOSE | re.IGNORECASE,
)
# Commands of the client programs, which fill a line and whose apostrophes open no string.
DIRECTIVE = re.compile(
    r"""(?P<batch_end>(?:GO(?:[ \t]+\d+)?;?|/)[ \t]*(?:--.*)?$)
    | DELIMITER[ \t]+(?P<delimiter>\S+)[ \t]*$
    | USE[ \t]++(?:DATABASE[ \t]++)?(?P<use>\[.*?\]|`.*?`|[^\s;]++)(?=[ \t]*+(?:[;$/]|--|$))
    | \\c(?:onnect)?[ \t]++(?:-reuse\S++[ \t]++)?(?P<connect>".*?"|[^\s;-][^\s;]*+)
    | (?:(?:REM|REMARK|PROMPT)(?!\S)|\\(?!copy)).*""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
OPENERS = (
    *("CREATE", "ALTER", "DROP", "RENAME", "COMMENT", "SET", "COPY", "DO", "SHOW", "EXEC"),
    *("EXECUTE", "SP_ADDEXTENDEDPROPERTY", "SP_UPDATEEXTENDEDPROPERTY", "SP_EXECUTESQL"),
    *("GO", "DELIMITER", "USE", "REM", "REMARK", "PROMPT", "LABEL"),
    *("RECREATE", "REPLACE", "ATTACH", "SP_RENAME", "CT"),
)
# With no semicolon, a statement ends where another starts.
NEXT_STATEMENT = re.compile(
    r"(?:CREATE|INSERT|GRANT|EXEC|EXECUTE|PRINT|DECLARE|UPDATE\s+\S+\s+SET)\s", re.IGNORECASE
)


class Statement(NamedTuple):
    kind: str  # a group's name in HEAD, or "use"
    head: str  # its opening words, in upper case
    tokens: list[Token]  # the rest
    start: int


class Script(Lexer):
    """One pass over a script."""

    heads = HEAD
    openers: tuple[str, ...] = OPENERS

    def __init__(self, text: str, *, mysql: bool, embedded: bool = False) -> None:
        super().__init__(text, mysql=mysql)
        self.catalog = Catalog()  # whoever reads the statements keeps it up to date
        # Data is passed over in long runs by this pattern, not token by token.
        self._dull = re.compile(
            rf"""(?:[^A-Za-z_'"`\[$\#/\\-]++
            | N?{self.string_pattern}(?={AFTER_QUOTE.pattern})
            | (?!(?:{"|".join(self.openers)})\b)[A-Za-z_]{WORD}*+(?!')
            | -(?!-))*+""",
            re.VERBOSE | re.IGNORECASE | re.DOTALL,
        )
        self._in_batches = embedded
        self._in_routine = embedded
        self._delimiter = ";"

    def found_tables(self) -> bool:
        return bool(self.catalog.definitions())

    def statements(self) -> Iterator[Statement]:
        text = self.text
        while (dull := self._dull.match(text, self.position)) and dull.end() < len(text):
            start = self.position = dull.end()
            opens_line = text[max(0, start - 80) : start].rstrip(" \t")[-1:] in ("", "\n")
            if opens_line and (directive := DIRECTIVE.match(text, start)):
                self.position = directive.end()
                yield from self._obey(directive)
            elif head := self.heads.match(text, start):
                self.position = head.end()
                yield from self._follow(head)
            else:
                self.next()

    def _obey(self, directive: re.Match[str]) -> Iterator[Statement]:
        if directive["batch_end"]:
            self._in_routine = False
            self._in_batches |= directive[0][0] != "/"
        elif directive["delimiter"]:
            self._delimiter = directive["delimiter"]
            self.dollar_strings = False
        elif name := directive["use"] or directive["connect"]:
            name = name.removesuffix(self._delimiter)
            name = name.strip('"`[]') if name.startswith(tuple('"`[')) else Bare(name)
            yield Statement("use", name, [], directive.start())

    def _follow(self, head: re.Match[str]) -> Iterator[Statement]:
        kind = str(head.lastgroup)
        if kind == "routine":
            self._skip_routine()
        elif kind == "copy":
            self.read_up_to("\n\\.", "the data of COPY")
        elif kind == "block":  # it runs with the script, so its statements count
            self.block_tag = head["tag"]
        elif kind == "dynamic":
            if not self._in_routine and (string := self.next()):
                yield from self._embedded(string)
        elif kind not in ("ignored", "table_function"):
            yield Statement(kind, head[0].upper(), self.rest(head.start()), head.start())

    def _embedded(self, string: Token) -> Iterator[Statement]:
        """The statements of a string that the script executes, placed where the string is."""
        script = Script(string.text, mysql=self.mysql, embedded=True)
        try:
            for statement in script.statements():
                yield statement._replace(start=string.start + statement.start)
        except SqlError as error:
            raise SqlError(string.start + error.offset, str(error)) from None

    def _skip_routine(self) -> None:
        """Only MySQL and SQL Server let a body hold DDL that is not in a string."""
        if self._delimiter != ";":
            ending = rf"{re.escape(self._delimiter)}[ \t]*+(?:--.*)?$|^(?=DELIMITER\s)"
        elif self._in_batches:
            ending = r"^[ \t]*+GO[ \t;]*+(?:--.*)?$"
        else:
            self._in_routine = True
            return
        end = re.compile(ending, re.IGNORECASE | re.MULTILINE).search(self.text, self.position)
        self.position = end.end() if end else len(self.text)

    def rest(self, start: int) -> list[Token]:
        """The tokens up to the end of the statement, with parentheses made into groups."""
        tokens: list[Token] = []
        outer: list[tuple[Token, list[Token]]] = []
        last: Token | None = None
        count = 0
        while (token := self.next()) and token.key != ";":
            if (count := count + 1) > MAX_TOKENS:
                problem = f"this statement has more than {MAX_TOKENS:,} words and signs; split it."
                raise SqlError(start, problem)
            if token.key == "--":
                if last and not token.opens_line and "\n" not in self.text[last.end : token.start]:
                    last.note = last.note or token.text
                continue
            if last and self._starts_another(token, inside=bool(outer)):
                self.position = token.start
                break
            if token.key == ")":
                if not outer:
                    raise SqlError(token.start, "this ) closes nothing; remove it or add its (.")
                last, tokens = outer.pop()
                last.end = token.end
                continue
            tokens.append(token)
            last = last if token.key == "," else token
            if token.key == "(":
                outer.append((token, tokens))
                token.children = tokens = []
                if len(outer) > MAX_DEPTH:
                    problem = f"parentheses are nested more than {MAX_DEPTH} deep; simplify them."
                    raise SqlError(token.start, problem)
        if outer:
            raise SqlError(start, "a ( in this statement is never closed; add its ).")
        return tokens[:-1] if tokens and tokens[-1].key == "^" else tokens  # Firebird's SET TERM

    def _starts_another(self, token: Token, *, inside: bool) -> bool:
        if inside:
            return token.key == "CREATE" and bool(HEAD.match(self.text, token.start))
        if token.opens_line:
            directive = DIRECTIVE.match(self.text, token.start)
            if directive and directive.lastgroup or NEXT_STATEMENT.match(self.text, token.start):
                return True
        return token.key in OPENERS and bool(HEAD.match(self.text, token.start))
