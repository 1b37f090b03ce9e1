"""Downloads, from a mirror that each test serves itself."""

import base64
import hashlib
import io
import lzma
import os
import signal
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pyarrow as pa
import pytest
from click.testing import CliRunner

from kg.commands import main
from kg.downloads import pins, store
from kg.errors import InputError

HUB_PATH = "/maker/model/resolve/0123/weights.bin"
WEIGHTS = b"weights" * 100


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append((self.path, self.headers["Authorization"]))
        page = self.server.pages.get(self.path)
        if page is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(page)))
        self.end_headers()
        if self.server.fault:
            self.wfile.write(page[:10])
            self.server.has_begun.set()
            return self.server.fault == "stall" and self.server.is_over.wait()
        return self.wfile.write(page)

    def do_CONNECT(self):
        self.send_error(407)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    servers = []

    def serve(tls=None):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.pages, server.asked, server.fault = {HUB_PATH: WEIGHTS}, [], None
        server.has_begun, server.is_over = threading.Event(), threading.Event()
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"{'https' if tls else 'http'}://{server.host}"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return server

    yield serve
    for server in servers:
        server.is_over.set()
        server.shutdown()
        server.server_close()


@pytest.fixture
def mirror(serve, tmp_path, monkeypatch):
    """Stands for all three registries. Downloads go to an empty folder."""
    for name in list(os.environ):
        if name.startswith(("HF_", "PIP_", "UV_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    server = serve()
    monkeypatch.setenv("KG_DOWNLOADS", str(tmp_path / "downloads"))
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", server.url)
    monkeypatch.setenv("PIP_INDEX_URL", f"{server.url}/simple/")
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    return server


def pinned(registry, place, name, data, *members):
    file = pins.File(registry, place, name, len(data), hashlib.sha256(data).hexdigest(), members)
    return pins.Download("sample", "the sample", (file,))


MODEL = pinned("Hugging Face", "maker/model/resolve/0123", "weights.bin", WEIGHTS)


def tarred(files, mode="w"):
    with tarfile.open(fileobj=(output := io.BytesIO()), mode=mode) as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return output.getvalue()


def zipped(files):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return output.getvalue()


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    return {name: data for name, data in found.items() if name != store.SIZES}


def failure(download=MODEL):
    with pytest.raises(InputError) as raised:
        store.folder(download)
    assert held(store.root()) == {}
    return str(raised.value)


def in_index(server, name, data, *members, link="../.."):
    links = f'<a href="../../old-{name}">old</a><a href="{link}/{name}#sha256=0">{name}</a>'
    server.pages |= {"/simple/words/": links.encode(), f"/{name}": data}
    return pinned("PyPI", "words", name, data, *members)


@pytest.mark.parametrize("name", ["words-1.tar.gz", "words-1.whl", "words-1.conda"])
def test_only_the_wanted_files_of_an_archive_are_kept(mirror, name):
    files = {"w/data/a": b"1", "w/data/in/b": b"2", "w/c.db.xz": lzma.compress(b"3"), "w/d": b"4"}
    members = "w/data/", "w/c.db.xz"
    if name.endswith(".conda"):
        data = zipped({"pkg-words-1.tar.zst": pa.compress(tarred(files), "zstd", asbytes=True)})
        mirror.pages[f"/conda-forge/noarch/{name}"] = data
        download = pinned("conda-forge", "noarch", name, data, *members)
    else:
        data = zipped(files) if name.endswith(".whl") else tarred(files, "w:gz")
        download = in_index(mirror, name, data, *members)
    assert held(store.folder(download)) == {"a": b"1", "in/b": b"2", "c.db": b"3"}


def test_concurrent_and_later_callers_download_once(mirror):
    with ThreadPoolExecutor(4) as pool:
        [folder] = set(pool.map(store.folder, [MODEL] * 8))
    assert held(folder) == {"weights.bin": WEIGHTS} and len(mirror.asked) == 1


def test_a_file_that_was_cut_short_is_fetched_again(mirror):
    (store.folder(MODEL) / "weights.bin").write_bytes(WEIGHTS[:5])
    assert held(store.folder(MODEL)) == {"weights.bin": WEIGHTS}


@pytest.mark.parametrize("sent", [WEIGHTS.upper(), WEIGHTS * 1000, b""], ids=len)
def test_other_bytes_are_refused(mirror, sent):
    mirror.pages[HUB_PATH] = sent
    assert "SHA-256 differs" in failure()


def test_a_file_that_the_mirror_lacks(mirror):
    download = in_index(mirror, "words-1.whl", b"")
    mirror.pages = {"/simple/words/": b"<html></html>"}
    assert f"{mirror.host} answers 404 Not Found" in failure() and "HF_ENDPOINT" in failure()
    assert "does not list words-1.whl; name another in PIP_INDEX_URL" in failure(download)


@pytest.mark.parametrize(
    ("fault", "told"), [("stall", "was silent for 0.5 seconds"), ("drop", "connection to")]
)
def test_a_transfer_that_stops(mirror, monkeypatch, fault, told):
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "0.5" if fault == "stall" else "60")
    mirror.fault = fault
    assert told in failure()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_download_ends_and_is_not_taken_for_whole(mirror, stop):
    mirror.fault = "stall"
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from kg.downloads.pins import *; from kg.downloads import store;"
        f"store.folder({MODEL!r})"
    )
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as process:
        assert mirror.has_begun.wait(120)
        process.send_signal(stop)
        assert process.wait(30) == -stop
    mirror.fault = None
    folder = store.folder(MODEL)
    assert held(folder) == {"weights.bin": WEIGHTS}
    assert [path for path in store.root().iterdir() if path.is_dir()] == [folder]


@pytest.mark.parametrize("variable", ["REQUESTS_CA_BUNDLE", "SSL_CERT_FILE"])
def test_an_unknown_certificate_is_named_and_can_be_trusted(
    mirror, serve, tmp_path, monkeypatch, variable
):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror -addext"
    paths = ["subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*command.split(), *paths], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    secure = serve(tls)
    monkeypatch.setenv("HF_ENDPOINT", secure.url)
    assert f"the certificate of {secure.host} is not trusted (self" in failure()
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "absent.pem"))
    assert "absent.pem" in failure() and "another folder" not in failure()
    monkeypatch.delenv("REQUESTS_CA_BUNDLE")
    monkeypatch.setenv(variable, str(certificate))
    assert held(store.folder(MODEL)) == {"weights.bin": WEIGHTS}


def test_a_proxy_is_told_from_the_server_and_its_password_is_not_shown(mirror, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("HF_ENDPOINT", f"https://ann:s3cret@{closed}")
        direct = failure()
        assert f"the connection to {closed} failed (Connection refused)" in direct
        assert "s3cret" not in direct
        for proxy, told in ((closed, "Connection refused"), (mirror.host, "407")):
            monkeypatch.setenv("HTTPS_PROXY", f"http://ann:s3cret@{proxy}")
            message = failure()
            assert "the proxy" in message and told in message and "s3cret" not in message


@pytest.mark.parametrize("address", ["ann:s3cret@127.0.0.1/hub", "http://ann:s3cret@[::1"])
def test_a_mirror_that_is_no_url(mirror, monkeypatch, address):
    monkeypatch.setenv("HF_ENDPOINT", address)
    assert "check HF_ENDPOINT" in failure() and "s3cret" not in failure()


def test_the_index_of_pips_file_is_used_and_it_alone_gets_the_login(
    mirror, serve, tmp_path, monkeypatch
):
    pytest.importorskip("pip")
    settings = tmp_path / "pip.conf"
    settings.write_text(f"[global]\nindex-url = http://ann:p%40ss@{mirror.host}/simple\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(settings))
    monkeypatch.setenv("HTTPS_PROXY", mirror.url)  # refuses, should the default index be tried
    monkeypatch.delenv("PIP_INDEX_URL")
    files = serve()
    files.pages["/words-1.txt"] = b"words"
    download = in_index(mirror, "words-1.txt", b"words", link=files.url)
    assert held(store.folder(download)) == {"words-1.txt": b"words"}
    assert mirror.asked == [("/simple/words/", f"Basic {base64.b64encode(b'ann:p@ss').decode()}")]
    assert files.asked == [("/words-1.txt", None)]


def test_one_command_fills_a_folder_that_then_needs_no_network(mirror, tmp_path, monkeypatch):
    words = in_index(mirror, "words-1.whl", zipped({"w/a": b"1"}), "w/")
    monkeypatch.setattr(pins, "ALL", (MODEL, words))
    done = CliRunner().invoke(main, ["download", str(tmp_path / "stick")])
    assert done.exit_code == 0 and "KG_DOWNLOADS" in done.stderr
    monkeypatch.setenv("KG_DOWNLOADS", str((tmp_path / "stick").rename(tmp_path / "copy")))
    mirror.pages.clear()
    assert [held(store.folder(each)) for each in pins.ALL] == [
        {"weights.bin": WEIGHTS},
        {"a": b"1"},
    ]


def test_that_command_leaves_nothing_out():
    assert {each for each in vars(pins).values() if isinstance(each, pins.Download)} == {*pins.ALL}
