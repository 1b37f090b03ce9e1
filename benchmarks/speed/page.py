"""The page in a real browser, the shell and the cookbook, on large real inputs and on hubs."""

import json
import shutil
import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Page, sync_playwright

import kg
from benchmarks import measure

RUNS = 5
HUBS = (10_000, 1_000_000)
IDLE = "() => document.querySelector('h1').textContent && document.getElementById('busy').hidden"
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
PLACES: tuple[list[str], ...] = (
    [],
    ["column", "nameguess"],
    ["match", "chinook", "pagila", "Customer"],
    ["hypothesis", "causation"],
    ["term", "stroke"],
    ["query", "MATCH p = (:Term)-[:SEED]->(:Term) RETURN p"],
)


def report(name: str, work: Callable[[], object], runs: int = RUNS) -> None:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(f"| {name} | {statistics.median(times):.2f} | {max(times):.2f} |", flush=True)


def settle(page: Page) -> None:
    page.wait_for_function(IDLE, timeout=0)
    page.evaluate(PAINTED)
    assert not page.locator("#notice.error").is_visible(), page.inner_text("#notice")


def visit(page: Page, url: str, place: list[str]) -> None:
    page.goto("about:blank")
    page.goto(f"{url}#{quote(json.dumps({'place': place}))}")
    settle(page)


def press(page: Page, *keys: str) -> None:
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def hubs(page: Page, folder: Path) -> None:
    for size in HUBS:
        rows = "".join(f"hub,causes,term {number},{number % 97 + 1}\n" for number in range(size))
        (folder / "hub.csv").write_text(f"x,pattern,y,count\n{rows}")
        graph = kg.open(folder / f"{size}.db")
        graph.load_mentions(folder / "hub.csv")
        with graph.view() as server:
            name = f"page: a term with {size:,} neighbours"
            report(name, lambda: visit(page, server.url, ["term", "hub"]))


def real(page: Page, data: Path, database: Path) -> None:
    graph, schemas = kg.open(database), data / "schema"
    graph.load_schema(schemas / "ddl/sqlite_chinook.sql", name="chinook")
    graph.load_schema(schemas / "ddl/postgres_pagila.sql", name="pagila")
    graph.load_schema(schemas / "expansion/nameguess.csv")
    graph.load_text(data / "relations/corpus/medquad.jsonl.gz")
    graph.dictionary("nameguess"), graph.match("chinook", "pagila"), graph.infer("causation", top=1)
    with graph, graph.view() as server:
        for place in PLACES:
            name = f"page: `{' '.join(place) or 'overview'}`"
            report(name, partial(visit, page, server.url, place))

        def search() -> None:
            page.fill("#search", "")
            page.fill("#search", "stro")
            page.wait_for_selector("#found button")

        report("page: a search", search)
        visit(page, server.url, ["match", "chinook", "pagila", "Customer"])
        report("page: accepting a match", lambda: press(page, "a", "ArrowDown"))
        visit(page, server.url, ["hypothesis", "causation"])
        report("page: accepting a hypothesis", lambda: press(page, "a"))
        report("page: rejecting a hypothesis", lambda: press(page, "r"))
        terms = {"x": "smoking", "y": "stroke"}
        report("Python: `query('chains')`", lambda: graph.query("chains", terms))
        report("shell: the same", lambda: graph.query("chains", terms, timeout=60))
    given = ("--param", "x=smoking", "--param", "y=stroke")
    report("`kg query chains`", lambda: measure.kg(database, "query", "chains", *given))
    pair = ("causation", *graph.infer("causation", top=1)[0][:2])
    report("`kg explain`", lambda: measure.kg(database, "explain", *pair))
    saved = ("view", "hypothesis", "causation", "-o", database.with_suffix(".html"))
    report("`kg view hypothesis causation -o FILE.html`", lambda: measure.kg(database, *saved))


def speed(data: Path, database: Path) -> None:
    print("| work | median seconds | slowest |\n|---|--:|--:|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        hubs(page, database.parent)
        real(page, data, database)
