"""One file over HTTP, compared with its pinned hash."""

import hashlib
import logging
import ssl
import time
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

import requests
import truststore
from requests.adapters import HTTPAdapter
from requests.utils import get_auth_from_url
from selectolax.lexbor import LexborHTMLParser

from kg.downloads import mirrors
from kg.downloads.mirrors import Mirror
from kg.downloads.pins import File

log = logging.getLogger(__name__)

REPORT_SECONDS = 5


class TransferError(Exception):
    """Says what went wrong. It names hosts but no URL, which could hold a password."""


def fetch(file: File, path: Path) -> None:
    try:
        mirror = mirrors.of(file)
    except ValueError as error:
        raise TransferError(error) from None
    with requests.Session() as session:
        session.mount("https://", _SystemCertificates())
        url = mirror.url
        try:
            url = f"{mirror.url.rstrip('/')}/{file.place}/"
            url = _link(session, mirror, url, file) if file.registry == "PyPI" else url + file.name
            with _get(session, mirror, url) as response:
                digest = _save(response, file, path)
        except (requests.RequestException, ValueError) as error:
            raise TransferError(_cause(error, mirror, url)) from None
        except OSError as error:
            if error.errno:  # the disk's
                raise
            raise TransferError(error) from None  # the file of certificates is missing
    if digest != file.sha256:
        raise TransferError(
            f"{_host(url)} sent something other than {file.name} (its SHA-256 differs), and it "
            "was discarded; a mirror, a proxy or a login page may be in the way"
        )


class _SystemCertificates(HTTPAdapter):
    """Trusts the system's authorities too, as pip does: a company installs its own there."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **keywords: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **keywords)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def _get(session: requests.Session, mirror: Mirror, url: str) -> requests.Response:
    """The mirror's login goes to the mirror alone, wherever its index points."""
    is_mirror = (urlsplit(url).scheme, _host(url)) == (
        urlsplit(mirror.url).scheme,
        _host(mirror.url),
    )
    login = get_auth_from_url(mirror.url)
    response = session.get(
        url,
        auth=login if is_mirror and any(login) else None,
        headers={"Authorization": f"Bearer {mirror.token}"} if is_mirror and mirror.token else None,
        proxies={"http": mirror.proxy, "https": mirror.proxy} if mirror.proxy else None,
        verify=mirror.certificates or True,
        timeout=mirror.timeout,
        stream=True,
    )
    response.raise_for_status()
    return response


def _link(session: requests.Session, mirror: Mirror, url: str, file: File) -> str:
    """The file's address on its project's page in a package index (PEP 503)."""
    with _get(session, mirror, url) as page:
        for anchor in LexborHTMLParser(page.text).css("a[href]"):
            link = urljoin(page.url, anchor.attributes["href"])
            if unquote(urlsplit(link).path).endswith(f"/{file.name}"):
                return link
    raise TransferError(
        f"the index at {_host(url)} does not list {file.name}; name another in {mirror.variable}"
    )


def _save(response: requests.Response, file: File, path: Path) -> str:
    digest, reported = hashlib.sha256(), time.monotonic()
    with path.open("wb") as output:
        for chunk in response.iter_content(1 << 16):
            digest.update(chunk)
            output.write(chunk)
            if output.tell() > file.size:
                break  # it is another file, and might have no end
            if time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                log.info("Downloading %s: %d%%", file.name, 100 * output.tell() // file.size)
    return digest.hexdigest()


def _cause(error: Exception, mirror: Mirror, url: str) -> str:
    if isinstance(error, requests.exceptions.InvalidProxyURL):
        return "the proxy's address is not a URL; check HTTPS_PROXY"
    if isinstance(error, ValueError):
        return f"the address of the mirror or proxy cannot be used; check {mirror.variable}"
    assert isinstance(error, requests.RequestException)
    host = _host(str(error.request.url) if error.request else url)  # after any redirect
    root: BaseException = error
    while deeper := root.__cause__ or root.__context__:
        root = deeper
    detail = getattr(root, "verify_message", None) or getattr(root, "strerror", None) or root
    status = error.response.status_code if error.response is not None else None
    if isinstance(error, requests.exceptions.ProxyError) or status == 407:
        detail = "it wants a login" if status else detail
        return f"the proxy gives no way to {host} ({detail}); check HTTPS_PROXY"
    if isinstance(root, ssl.SSLCertVerificationError):
        setting = "PIP_CERT" if mirror.certificates else "REQUESTS_CA_BUNDLE"
        return (
            f"the certificate of {host} is not trusted ({detail}); if your network inspects "
            f"HTTPS, name its authority's PEM file in {setting}"
        )
    if error.response is not None:
        answer = f"{status} {error.response.reason}"
        return f"{host} answers {answer}; try again, or name another mirror in {mirror.variable}"
    if isinstance(root, TimeoutError):
        return f"{host} was silent for {mirror.timeout:g} seconds; try again"
    return f"the connection to {host} failed ({detail}); check the network, and try again"


def _host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]
