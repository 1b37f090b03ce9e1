"""The site, Markdown, DBML and Mermaid, and the files that publishing must leave alone."""

import os
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect, sync_playwright
from selectolax.lexbor import LexborHTMLParser

import kg
from kg.publish import as_mermaid
from kg.publish.book import slugs


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


@pytest.mark.embedded
def test_the_site_in_a_browser(shop, write, odd):
    if not (program := os.environ.get("KG_TEST_CHROMIUM") or shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    verified = write("ok.csv", "table,column,japanese,verified", "parcel,buyer,購入者,japanese")
    shop.load_dictionary(verified, "shop")
    index = shop.publish("shop", "site", language="japanese").resolve()
    faults = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        for event in ("pageerror", "dialog", "requestfailed"):
            page.on(event, lambda fault: faults.append(fault))
        page.goto(index.as_uri())
        page.fill("#search", "購入者")
        page.press("#search", "Enter")
        expect(page.locator("tr:target")).to_contain_text("確認済み")
        expect(page.locator("#c-status")).to_contain_text(odd)
        page.click("tr:target a")
        expect(page.locator("tr:target th")).to_contain_text("customer_id")
        page.locator("svg a", has_text="onerror").click()
        expect(page.locator("h1")).to_have_text(f"../{odd}")
        page.fill("#search", "ＯＮＥＲＲＯＲ 注")
        page.locator("#results a").get_by_text(f"../{odd}.{odd}", exact=True).click()
        expect(page.locator("tr:target")).to_be_visible()
        assert page.locator("img").count() == 0
    assert not faults


def test_markup_stays_text_and_guesses_are_marked(shop, cli, odd, monkeypatch):
    for output in ("all.md", "shop.dbml", "shop.mmd"):
        cli("publish", "shop", "-o", output)
    cli("publish", "shop", "--format", "markdown", "-o", "pages")
    texts = ""
    for path in (Path("all.md"), *Path("pages").rglob("*.md")):
        page = LexborHTMLParser(MarkdownIt().enable("table").render(path.read_text("utf-8")))
        assert not page.css("img, em")
        for link in page.css("a[href]"):
            target = unquote(link.attributes["href"])
            assert page.css(target) if target[0] == "#" else (path.parent / target).is_file()
        texts += "\n".join(cell.text() for cell in page.css("td"))
    assert f"\n{odd}\n" in texts

    dbml = Path("shop.dbml").read_text("utf-8")
    assert 'Ref: "parcel"."buyer" > "customer"."customer_id"\n' in dbml
    assert 'Ref: "stop"."parcel_id" > "parcel"."parcel_id" [inactive] // guess' in dbml
    assert '("parcel_id", "leg") [pk]' in dbml
    assert r"\\<img src=x onerror=alert(1)\\> \\*a\\*" in dbml
    mermaid = Path("shop.mmd").read_text("utf-8")
    assert 't_parcel }o--|| t_customer : "buyer"' in mermaid
    assert 't_stop }o..o| t_parcel : "parcel_id (guess)"' in mermaid
    assert "<" not in mermaid and "INT leg PK" in mermaid

    monkeypatch.setattr(as_mermaid, "LONGEST", len(mermaid) - 100)
    assert "leaves out the meanings" in cli("publish", "shop", "-o", "shop.mmd").stderr
    assert "INT leg PK\n" in Path("shop.mmd").read_text("utf-8")


def test_only_its_own_unchanged_files_are_replaced_or_removed(shop, write):
    shop.publish("shop", "site")
    first = contents("site")
    shop.load_schema(shutil.copy("shop.sql", "other.sql"))
    shop.drop("shop")
    shop.load_schema("shop.sql")
    shop.publish("shop", "again")
    assert contents("again") == first

    pages = Path("site/tables")
    shutil.copy(pages / "stop.html", pages / "my_copy.html")
    (pages / "parcel.html").write_bytes(b"Mine.\n" + (pages / "parcel.html").read_bytes())
    Path("site/site.css").write_bytes(first[Path("site.css")].replace(b"\n", b"\r\n"))
    before = contents("site")
    for name in ("shop", "other"):
        with pytest.raises(kg.InputError, match="is in the way"):
            shop.publish(name, "site")
    assert contents("site") == before
    shop.load_schema(write("shop.sql", "CREATE TABLE customer (id INT);"))
    shop.publish("shop", "site")
    assert {p.stem for p in pages.iterdir()} == {"customer", "my_copy", "parcel"}

    write("notes/README.md", "Frost causes cracks.")
    for output, form, problem in (
        ("notes", "markdown", "README.md is in the way"),
        ("notes/README.md", "dbml", "is in the way"),
        ("notes/README.md", "html", "needs a folder"),
        ("notes/README.md", "dbt", "not one of dbt's files"),
        ("notes", "dbml", "name a file"),
        ("site.html", None, "name a folder"),
        ("shop.sql", "mermaid", "is a file of the schema"),
    ):
        with pytest.raises(kg.InputError, match=problem):
            shop.publish("shop", output, format=form)
    assert contents("notes") == {Path("README.md"): b"Frost causes cracks.\n"}


def test_a_repeated_name_is_written_once(lexical_graph, write):
    lexical_graph.load_schema(write("list.csv", "table,column", "t,a", "t,a", "u,b", "t,c"))
    lines = lexical_graph.publish("list", "list.dbml").read_text("utf-8").splitlines()
    assert [line.split('"')[1] for line in lines if '"' in line] == ["t", "a", "c", "u", "b"]


def test_a_page_is_named_safely_on_any_file_system():
    names = ["Order", "ORDER", "order_", "con", "../..", "受注", "a" * 300, "a" * 301, "Line Item"]
    found = slugs(names)
    assert len({slug.lower() for slug in found.values()}) == len(names)
    assert all(slug.isidentifier() and len(slug) < 60 for slug in found.values())
    assert (found["受注"], found["Line Item"], found["con"][:4]) == ("受注", "line_item", "con_")
