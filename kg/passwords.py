"""Hide the passwords in a message, which may repeat whatever a user gave in place of a path."""

import os
import re

MASK = "***"
# A password may hold any character. It is taken to end, at the latest, where a clause does.
IN_CLAUSE = r"(?:(?![:;,]\s).)"
# user:password@host, alone or in a URL, and Oracle's user/password@host.
# People leave an @ in a password unescaped, so it runs to the last one.
LOGIN = re.compile(
    rf"""(?P<user>
        (?<![\w+.-]) [A-Za-z][\w+.-]++ :/++ [^\s:/]*+ [:/]  # pathlib makes :// into :/
      | (?<![\w.$%\\-]) [\w.$%-]{{2,}}+ :(?![\s/\\])
      | (?<![\w.$#%/\\-]) [\w.$#-]++ /(?="|\S*@)
    ) (?P<password>{IN_CLAUSE}{{1,200}}) @(?=\S)""",
    re.VERBOSE,
)
# password=… as libpq, ODBC and JDBC write it, and the secrets among a URL's parameters.
SETTING = re.compile(
    rf"""(?P<key>(?:pass(?:word|wd|phrase)?|pwd|secret)\s*(?:=|%3D)\s*|(?<=[?&;])\w*(?:token|key|sig)=)
    (?: '(?:\\.|[^'\\])*+' | "[^"]*+" | \{{(?:\}}\}}|[^}}])*+\}} )?
    (?: (?![\s;&]\w+=) {IN_CLAUSE} )*""",
    re.VERBOSE | re.IGNORECASE,
)


def without_passwords(message: str) -> str:
    message = SETTING.sub(rf"\g<key>{MASK}", message)
    return LOGIN.sub(_masked_login, message) if "@" in message else message


def _masked_login(login: re.Match[str]) -> str:
    # kg's own advice shows user:password@host, and mail/ann@example.org.txt may be a real file.
    word = login[0] + re.split(r"[\s,:'\"]", login.string[login.end() :])[0]
    if login["password"] == "password" or os.path.lexists(word.rstrip(".;)")):
        return login[0]
    return f"{login['user']}{MASK}@"
