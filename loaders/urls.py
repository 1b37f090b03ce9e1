"""Database URLs, and how to show them with no secret. A malformed URL is handled too."""

import re
from pathlib import Path
from urllib.parse import unquote, unquote_plus

# The second form is a URL whose slashes were mistyped: as a path, its password would be shown.
URL = re.compile(r"[A-Za-z][\w+.:-]+://|[\w+]{2,}:.*@")
# Any other parameter may hold a secret, as odbc_connect, sslpassword and token do.
PUBLIC_PARAMETER = re.compile(
    r"(host|port|dbname|database|schema|service_name|driver|sslmode|charset|user)=[^;@]*", re.I
)


def is_url(source: str | Path) -> bool:
    return isinstance(source, str) and bool(URL.match(source.strip()))


def public_name(source: str | Path) -> str:
    """A path as it is, or a URL with no password and only those parameters known to be public."""
    return _split(str(source).strip())[0] if is_url(source) else str(source)


def without_secrets(message: str, url: str) -> str:
    """A driver's message, with whatever it repeats of the URL's secrets masked."""
    forms = {form for s in _split(url)[1] for form in (s, unquote(s), unquote_plus(s)) if form}
    for secret in sorted(forms, key=len, reverse=True):
        message = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", message)
    return message


def _split(url: str) -> tuple[str, list[str]]:
    """The public form of a URL, and the parts that it leaves out."""
    scheme, rest = url.split("://", 1) if "://" in url else ("", url)
    prefix = f"{scheme}://" if scheme else ""
    secrets = []
    # People leave @, / and ? unescaped in passwords, so a password runs to the last @.
    if login := re.match(r"([^:/?]*:|[^:/?@]+/)(.*)@", rest, re.DOTALL):
        user, password, rest = login[1][:-1], login[2], rest[login.end() :]
        secrets += [password, *re.split(r"[@/:?=&]", password)]
        prefix += f"{user}@"
        if re.search(r"[?;].*=", password):  # that @ may be in a parameter, itself a secret
            return f"{prefix}***", secrets + re.split(r"[?&;=]", rest)
    address, *parameters = re.split(r"[?&;]", rest)
    public = [p for p in parameters if PUBLIC_PARAMETER.fullmatch(p)]
    secrets += [p.partition("=")[2] for p in parameters if p not in public]
    return prefix + address + ("?" if public else "") + "&".join(public), secrets
