"""The page, in a real browser."""

import json
import os
import re
import shutil
from contextlib import ExitStack, contextmanager
from importlib import resources
from pathlib import Path
from urllib.parse import quote
from xml.etree import ElementTree

import networkx
import pytest
from playwright.sync_api import expect, sync_playwright

from kg.view.hypothesis import lead_text

pytestmark = pytest.mark.embedded
expect.set_options(timeout=60_000)

EXAMPLES = resources.files("kg.examples")
MARKUP = "<img src=x onerror=alert(1)></script>date"


@pytest.fixture(scope="module")
def browser():
    if not (program := os.environ.get("KG_TEST_CHROMIUM") or shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, graph):
    """Opens a view or a file. An error, a dialog or a request to elsewhere fails the test."""
    faults = []
    with ExitStack() as stack:

        def visit(*place, file=None, width=1280):
            url = (
                Path(file).resolve().as_uri()
                if file
                else stack.enter_context(graph.view(*place)).url
            )
            page = stack.enter_context(browser.new_page(viewport={"width": width, "height": 720}))
            page.on("pageerror", lambda error: faults.append(error))
            page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
            own = (url, "data:", "blob:")
            page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))
            page.goto(url)
            expect(page.locator("h1")).not_to_be_empty()
            return page

        stack.enter_context(graph)
        yield visit
    assert faults == []


@pytest.fixture
def schemas(lexical_graph, write):
    header = "table,column"
    lexical_graph.load_schema(
        write("a.csv", header, f"売上,{MARKUP}", "売上,TOKUISAKI_CD", "売上,備考")
    )
    lexical_graph.load_schema(write("b.csv", header, "sales,customer_code", "sales,remarks"))
    return lexical_graph


@pytest.fixture
def documents(graph):
    graph.load_text(str(EXAMPLES / "documents"))
    return graph


@pytest.fixture
def hub(graph, write):
    graph.load_seeds(write("s.csv", "x,y", *(f"hub,t{n:02}" for n in range(40)), "t00,far"), "r")
    return graph


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        expect(page.locator("#busy")).to_have_attribute("hidden", "")


def drawn(page, kind):
    """The texts of the boxes of a kind, or the labels of such lines."""
    items = page.evaluate(
        "[...picture.querySelectorAll('.box:not(.heading), .line')].map((shape) => {"
        "const { kind, text } = items.get(shape); return { kind, text }; })"
    )
    return [item["text"] for item in items if item["kind"] == kind]


def box(page, text):
    return page.locator(".box", has=page.locator("text").first.get_by_text(text, exact=True))


def middle(shape):
    area = shape.bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


def drag(page, start, dx, dy):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + dx, start[1] + dy, steps=3)
    page.mouse.up()


@contextmanager
def delayed(page, route):
    """The server hears of no such request until the block ends."""
    page.evaluate(
        """(route) => {
            const send = fetch, gate = new Promise((open) => { window.openGate = open; });
            window.fetch = async (...given) => (given[0] === route && await gate, send(...given));
        }""",
        route,
    )
    yield
    page.evaluate("openGate()")
    expect(page.locator("#busy")).to_have_attribute("hidden", "")


def type_ahead(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def decisions(graph):
    return [(d.source_column, d.target_column, d.decision) for d in graph.decisions("a", "b")]


def chosen(page):
    return page.locator("#details h2").first


def test_an_empty_database_says_what_to_do(visit):
    expect(visit().locator("#subtitle")).to_contain_text("kg demo")


def test_a_column_with_markup_in_its_name(schemas, visit):
    page = visit()
    page.locator("#lists").get_by_role("button", name="a 3 columns").click()
    expect(page.locator("h1")).to_have_text(f"売上.{MARKUP}")
    expect(chosen(page)).to_have_text(MARKUP)
    assert drawn(page, "Column") == [MARKUP] and page.locator("img").count() == 0
    expect(page.locator("#legend")).to_contain_text("Synset")

    press(page, "n", "ArrowRight", "ArrowUp")
    expect(chosen(page)).to_have_text("TOKUISAKI")
    press(page, "ArrowRight")
    expect(chosen(page)).to_have_text("customer")
    assert "consumer" in drawn(page, "Synset")
    press(page, "a")
    assert [(pin.token, pin.column) for pin in schemas.pins("a")] == [("tokuisaki", "TOKUISAKI_CD")]
    press(page, "u")
    assert not schemas.pins("a")
    page.go_back()
    expect(page.locator("h1")).to_have_text(f"売上.{MARKUP}")


def test_searching_in_japanese(schemas, visit):
    schemas.dictionary("a")
    page = visit()
    press(page, "/")
    page.keyboard.insert_text("得意先")
    expect(page.locator("#found")).to_contain_text("TOKUISAKI_CD")
    press(page, "ArrowDown", "Enter")
    expect(page.locator("h1")).to_have_text("売上.TOKUISAKI_CD")


def test_accepting_and_rejecting_matches(schemas, visit):
    page = visit("match", "a", "b")
    assert len(drawn(page, "match")) == 2
    press(page, "x", "ArrowDown", "a", "a")
    expect(page.locator(".card.accepted")).to_contain_text("sales.customer_code")
    box(page, "備考").click()
    page.get_by_role("button", name="Reject").first.click()
    expect(page.locator(".card.rejected")).to_contain_text("sales.remarks")
    assert decisions(schemas) == [
        (MARKUP, "", "no match"),
        ("TOKUISAKI_CD", "customer_code", "accept"),
        ("備考", "remarks", "reject"),
    ]
    assert [len(drawn(page, kind)) for kind in ("accepted", "rejected", "match")] == [1, 1, 0]
    press(page, "u")
    assert len(decisions(schemas)) == 2


def test_accepting_and_rejecting_hypotheses(documents, visit):
    leads = documents.infer("causation", top=3)
    first, second, _ = (row[:2] for row in leads)
    titles = [lead_text(row) for row in leads.arrow.to_pylist()]
    assert "salt ↑ → kidney failure" in titles
    page = visit("hypothesis", "causation", "smoking", "heart attack")
    expect(page.locator("mark")).to_have_text(
        ["Smoking", "atherosclerosis", "Atherosclerosis", "a heart attack"]
    )
    assert drawn(page, "rule") == ["_ [causation] _"]
    page.locator("#lists button").first.click()
    expect(page.locator("h1")).to_have_text(titles[0])
    press(page, "a", "r")
    expect(page.locator("h1")).to_have_text(titles[2])
    assert [row[1:] for row in documents.acceptances()] == [first]
    assert [row[2:4] for row in documents.rejections()] == [second]
    expect(page.locator("#lists .accepted")).to_have_count(1)
    press(page, "u")
    expect(page.locator("h1")).to_have_text(titles[1])
    assert not documents.rejections()


def test_a_japanese_sentence_with_markup_is_highlighted(graph, write, visit):
    graph.load_text(write("j.txt", "𠮷田の<i>報告</i>では、大雨が洪水を引き起こす。"))
    page = visit("hypothesis", "causation", "大雨", "洪水")
    expect(page.locator("mark")).to_have_text(["大雨", "洪水"])
    expect(page.locator("blockquote")).to_contain_text("𠮷田の<i>報告</i>")


def test_expanding_collapsing_and_saving(hub, visit):
    page = visit("term", "hub")
    expect(page.locator("#left-out")).to_have_text("Left out: 34 more SEED edges from hub.")
    box(page, "t00").click()
    press(page, "Space")
    assert "far" in drawn(page, "Term")
    with page.expect_download() as download:
        page.get_by_role("button", name="GraphML").click()
    assert len(networkx.read_graphml(download.value.path())) == 8
    page.locator("#graph").focus()
    press(page, "Space")
    assert "far" not in drawn(page, "Term")
    press(page, *["ArrowDown"] * 6, "Enter")
    assert len(drawn(page, "Term")) == 32
    expect(chosen(page)).to_have_text("t06")
    for text in ("t06", "t14"):
        expect(box(page, text)).to_be_in_viewport(ratio=0.99)
    page.reload()
    expect(page.locator("#left-out")).to_contain_text("9 more")


def test_the_cypher_console(documents, visit):
    page = visit()
    press(page, "c")
    page.locator("#recipes").select_option("chains")
    page.get_by_label("$x").fill("smoking")
    page.get_by_label("$y").fill("heart attack")
    press(page, "Control+Enter")
    assert drawn(page, "Term") == ["smoking", "atherosclerosis", "heart attack"]
    page.locator("#cypher").fill("RETURN '<b>x</b>' AS a")
    press(page, "Control+Enter")
    expect(page.locator("#answer td")).to_have_text(["<b>x</b>"])
    page.reload()
    expect(page.locator("#answer td")).to_have_text(["<b>x</b>"])
    expect(page.locator("#cypher")).to_have_value("RETURN '<b>x</b>' AS a")
    page.locator("#cypher").fill("CREATE (:Term)")
    press(page, "Control+Enter")
    expect(page.locator("#notice")).to_contain_text("CREATE is not allowed")


def test_a_saved_page_needs_no_server(schemas, visit):
    schemas.save_view("saved.html", "match", "a", "b")
    page = visit(file="saved.html")
    expect(chosen(page)).to_have_text(MARKUP)
    press(page, "/")
    page.keyboard.insert_text("備考")
    press(page, "Enter")
    expect(chosen(page)).to_have_text("備考")
    expect(page.locator(".card").first).to_contain_text("sales.remarks")
    assert page.get_by_role("button", name="Accept").count() == 0


def test_panning_zooming_and_choosing(hub, visit):
    page = visit("term", "hub")
    x, y = middle(box(page, "t01"))
    corner = page.locator("#graph").bounding_box()
    drag(page, (corner["x"] + 9, corner["y"] + 9), 30, 20)
    assert middle(box(page, "t01")) == pytest.approx((x + 30, y + 20), abs=1)
    expect(chosen(page)).to_have_text("hub")

    width = box(page, "t01").bounding_box()["width"]
    page.mouse.move(x + 30, y + 20)
    page.mouse.wheel(0, -100)
    page.wait_for_function("() => camera.zoom > 1.2")
    assert box(page, "t01").bounding_box()["width"] > 1.2 * width
    assert middle(box(page, "t01")) == pytest.approx((x + 30, y + 20), abs=1)
    press(page, "-", "f")
    assert middle(box(page, "t01")) == pytest.approx((x, y), abs=1)

    page.mouse.click(x - width / 2 - 15, y + 4)  # beside the line, not on it
    expect(chosen(page)).to_have_text("hub → t01")
    page.mouse.click(corner["x"] + 9, corner["y"] + 9)
    expect(chosen(page)).to_have_count(0)
    box(page, "t00").dblclick()
    expect(page.locator("h1")).to_have_text("t00")


def test_two_fingers_zoom(hub, visit):
    page = visit("term", "hub")
    (x, y), width = middle(box(page, "t02")), box(page, "t02").bounding_box()["width"]
    screen = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 40), ("touchMove", 80)):
        fingers = [{"x": x, "y": y - spread}, {"x": x, "y": y + spread}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert box(page, "t02").bounding_box()["width"] == pytest.approx(2 * width, rel=0.02)


def test_moved_boxes_take_their_lines_along_as_in_the_saved_picture(hub, visit):
    def numbers(texts):
        return [float(number) for text in texts for number in re.findall(r"-?[\d.]+", text)]

    def shown(selector, name):
        script = f"(all) => all.map((each) => each.getAttribute('{name}'))"
        return numbers(page.locator(selector).evaluate_all(script))

    page = visit("term", "hub")
    x, y = middle(box(page, "t01"))
    drag(page, (x, y), 90, -30)
    drag(page, middle(box(page, "hub")), 400, 55)  # past its neighbours
    assert middle(box(page, "t01")) == pytest.approx((x + 90, y - 30), abs=1)
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    saved = ElementTree.parse(download.value.path())
    for kind, tag, name in (("line", "path", "d"), ("label", "g", "transform")):
        found = numbers(e.get(name) for e in saved.iterfind(f".//*[@class='{kind}']/*"))
        assert found and shown(f".{kind} > {tag}:not(.halo)", name) == pytest.approx(found, abs=0.5)


def test_a_column_opens_legibly_with_its_hypernyms_in_sight(lexical_graph, write, visit):
    lexical_graph.load_schema(write("a.csv", "table,column", "t,INSURANCE_CONTRACT_DEPARTMENT"))
    page = visit("column", "a")
    sizes = page.locator("#picture text").evaluate_all(
        "(all) => all.map((each) => each.getAttribute('font-size') * each.getScreenCTM().a)"
    )
    assert min(sizes) >= 10 and box(page, "hypernyms").count() == 1
    sight, whole = (page.locator(name).bounding_box() for name in ("#graph", "#picture"))
    assert sight["x"] < whole["x"] and whole["x"] + whole["width"] < sight["x"] + sight["width"]


def test_decisions_typed_while_it_matches_again_are_all_stored(schemas, visit):
    page = visit("match", "a", "b")
    with delayed(page, "scene"):
        type_ahead(page, "x", "ArrowDown", "a")
        expect(page.locator(".box.decided")).to_have_count(2)
        expect(page.locator("#details")).to_contain_text("Accept: storing")
        type_ahead(page, "ArrowDown", "r", "u", "a")
    assert decisions(schemas) == [
        (MARKUP, "", "no match"),
        ("TOKUISAKI_CD", "customer_code", "accept"),
        ("備考", "remarks", "accept"),
    ]
    expect(page.locator(".decided")).to_have_count(0)
    assert [page.locator(f".box .{state}").count() for state in ("unmatched", "accepted")] == [1, 2]


def test_a_key_waits_for_the_picture_that_is_coming(documents, visit):
    _, second, third = (row[:2] for row in documents.infer("causation", top=3))
    page = visit("hypothesis", "causation")
    with delayed(page, "scene"):
        type_ahead(page, "n", "a", "a")
    assert {row[1:] for row in documents.acceptances()} == {second, third}


def test_keys_for_a_picture_that_never_came_do_nothing(documents, visit):
    page = visit("hypothesis", "causation")
    page.route("**/scene", lambda route: route.abort())
    with delayed(page, "scene"):
        type_ahead(page, "n", "a")
    expect(page.locator("#notice")).to_contain_text("no longer running")
    assert not documents.acceptances()


def test_a_hypothesis_is_decided_whatever_is_chosen(documents, visit):
    page = visit("hypothesis", "causation", "smoking", "heart attack")
    box(page, "atherosclerosis").click()
    press(page, "a")
    assert [row[1:] for row in documents.acceptances()] == [("smoking", "heart attack")]


def test_only_the_button_that_u_presses_shows_the_key(documents, visit):
    documents.accept_pair("causation", *documents.infer("causation", top=2)[1][:2])
    page = visit("hypothesis", "causation")
    press(page, "a")
    expect(page.get_by_role("button", name="Undo")).to_have_count(2)
    expect(page.locator("[data-key=u] kbd:visible")).to_have_count(1)
    expect(page.locator("#notice kbd")).to_be_visible()


def test_back_keeps_the_selection(schemas, visit):
    page = visit("match", "a", "b")
    press(page, "ArrowDown", "Enter")
    expect(page.locator("h1")).to_have_text("売上.TOKUISAKI_CD")
    page.go_back()
    expect(page.locator("h1")).to_have_text("a → b")
    expect(chosen(page)).to_have_text("TOKUISAKI_CD")


def test_a_narrow_window_keeps_the_picture_and_errors_in_sight(documents, visit):
    page = visit("hypothesis", "causation", width=480)
    press(page, "n", "ArrowLeft", "a")
    assert page.evaluate("scrollY") == 0
    page.route("**/scene", lambda route: route.abort())
    page.locator("#lists button").last.click()
    expect(page.locator("#notice.error")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("%7B%22pla", "The address is damaged"),
        ("7", "The address is damaged"),
        (quote(json.dumps({"place": ["column", "gone"]})), "no schema 'gone'"),
    ],
)
def test_a_bad_address_leads_to_the_overview(hub, visit, address, message):
    page = visit("term", "hub")
    page.goto(f"{page.url.partition('#')[0]}#{address}")
    page.reload()
    expect(page.locator("#notice")).to_contain_text(message)
    expect(page.locator("h1")).to_have_text("Overview")
    page.locator("#home").click()
    expect(page.locator("#notice")).to_be_hidden()
