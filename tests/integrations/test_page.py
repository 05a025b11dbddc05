import csv

import pytest

import madkhal

BROWSER_FLAGS = [
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser(import_library, find_program):
    path = find_program("chromium", "chromium-browser", "google-chrome")
    with import_library("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)


@pytest.fixture
def page(browser, server):
    """The page, which must neither throw nor ask another origin for anything."""
    with browser.new_context(base_url=server.url) as context:
        page = context.new_page()
        errors = []
        is_external = lambda url: not url.startswith(server.url + "/")  # noqa: E731
        context.route(is_external, lambda route: errors.append(route.request.url) or route.abort())
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto("/")
        yield page
        assert errors == []


def analyze_text(page, text):
    page.locator("#text").fill(text)
    page.get_by_role("button", name="Analyse").click()
    page.locator("#status", has_text="Analysing").wait_for(state="detached")


def download_rows(page, button_name="Download the lemma list"):
    with page.expect_download() as download_event:
        page.get_by_role("button", name=button_name).click()
    content = download_event.value.path().read_text("utf-8")
    assert content.startswith("\ufeff")
    return list(csv.reader(content[1:].splitlines()))


def test_each_word_is_shown_right_to_left_with_its_analysis(page, texts):
    analyze_text(page, f"😀😀 {texts[0]}\nالمكتبات")
    tokens = madkhal.analyze(f"{texts[0]}\nالمكتبات")
    for name, values in {
        "text": [token.text for token in tokens],
        "lemma": [token.lemma for token in tokens],
        "pos": ["verb", "noun", "preposition", "noun", "noun"],
        "gloss": [token.gloss or "" for token in tokens],
        "diacritized": [token.diacritized for token in tokens],
        "stem": [token.stem for token in tokens],
        "root": [" ".join(token.root or "–") for token in tokens],
        "segments": ["+".join(token.segments) for token in tokens],
    }.items():
        assert page.locator(f"#words .{name}").all_inner_texts() == values
    *line, below = (card.bounding_box() for card in page.locator(".word").all())
    assert [box["x"] for box in line] == sorted((box["x"] for box in line), reverse=True)
    assert len({box["y"] for box in line}) == 1
    assert below["y"] > line[0]["y"]


def test_an_uncertain_word_is_marked_and_opens_its_alternatives(page):
    text = "علم\nالمدارس\nبزغشطرفنكو"
    analyze_text(page, text)
    assert page.locator(".uncertain .text").all_inner_texts() == ["علم", "بزغشطرفنكو"]
    uncertain, unknown = page.locator(".uncertain").all()
    assert not uncertain.locator("ol").is_visible()
    uncertain.locator(".text").click()
    token = madkhal.analyze(text)[0]
    assert uncertain.locator("ol").is_visible()
    assert uncertain.locator("li bdi").all_inner_texts() == [token.lemma, *dict(token.alternatives)]
    unknown.locator("summary").press("Enter")
    assert unknown.locator("summary").inner_text() == "a guess"
    assert unknown.locator("ol").is_visible()


def test_pasting_analyses_at_once(page):
    page.context.grant_permissions(["clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", "المدارس")
    page.locator("#text").press("ControlOrMeta+V")
    assert page.locator("#words .lemma").inner_text() == "مَدْرَسَة"


def test_a_long_text_is_paginated_and_counted_whole(page):
    analyze_text(page, "المدارس، " * 300 + "الطلاب " * 2)
    position = page.locator("#word-view .position")
    assert position.inner_text() == "Showing 250 of 302 Arabic words"
    assert [row[:2] for row in download_rows(page)] == [["lemma", "count"], ["مَدْرَسَة", "300"], ["طَالِب", "2"]]
    page.get_by_role("button", name="Show more").press("Enter")
    assert page.locator("#words > :nth-child(501):focus").count() == 1
    assert position.inner_text() == "Showing 302 of 302 Arabic words"
    assert not page.get_by_role("button", name="Show more").is_visible()


def test_a_lemma_of_the_list_shows_and_downloads_its_occurrences(page):
    analyze_text(page, "ذهب الطلاب إلى مدارسهم. المدارس كبيرة\n=المدرسة")
    row = dict(zip(*download_rows(page)[:2], strict=True))
    assert (row["lemma"], row["count"], row["pos"], row["root"]) == ("مَدْرَسَة", "3", "NOUN", "درس")
    assert "school" in row["gloss"]
    assert row["example"] == "ذهب الطلاب إلى مدارسهم."
    for query in ("مدرسة", "School"):
        page.get_by_label("Find a lemma").fill(query)
        assert page.locator("#lemmas bdi").all_inner_texts() == ["مَدْرَسَة"]
    page.locator("#lemmas button").press("Enter")
    assert page.locator("h2:focus").inner_text() == "3 occurrences of مَدْرَسَة"
    assert page.locator("#occurrences mark").all_inner_texts() == ["مدارسهم", "المدارس", "المدرسة"]
    assert [row[:3] for row in download_rows(page, "Download these")[1:]] == [
        ["ذهب الطلاب إلى", "مدارسهم", "."],
        ["", "المدارس", "كبيرة"],
        ["'=", "المدرسة", ""],
    ]
    page.get_by_role("button", name="Back to the text").click()
    assert page.locator("#words").is_visible()
    assert page.locator("#lemmas button:focus").count() == 1


def test_features_are_named_and_dialect_words_are_marked(page):
    analyze_text(page, "الطلاب يكتبون الدرس\nانا مش عايز")
    assert page.locator(".features").nth(1).inner_text() == "imperfect, 3rd person, masculine, plural"
    marked_words = page.locator(".word:has(.dialect-label) .text").all_inner_texts()
    assert "مش" in marked_words
    assert "يكتبون" not in marked_words


@pytest.mark.parametrize("method", ["undo", "button"])
def test_the_text_that_the_example_replaced_can_be_restored(page, method):
    text_area = page.locator("#text")
    text_area.press_sequentially("المدارس\nالطلاب")
    for _ in range(2):
        page.get_by_role("button", name="Try an example").click()
    assert text_area.input_value().startswith("ذهب")
    if method == "undo":
        text_area.press("ControlOrMeta+Z")
    else:
        page.get_by_role("button", name="Restore my text").click()
    assert text_area.input_value() == "المدارس\nالطلاب"


def test_results_are_stale_while_the_text_differs(page):
    analyze_text(page, "المدارس")
    for text, is_stale in [("الطلاب", True), ("المدارس", False)]:
        page.locator("#text").fill(text)
        assert page.get_by_text("The text has changed").is_visible() == is_stale
        assert page.locator("#download-lemmas").is_disabled() == is_stale
        assert (page.locator("#status").inner_text() == "") == is_stale


def test_a_hung_request_is_reported_and_times_out_or_is_cancelled(page):
    page.clock.install()
    page.route("**/analyze", lambda route: None)
    page.locator("#text").fill("المدارس")
    page.get_by_role("button", name="Analyse").click()
    page.clock.fast_forward("00:06")
    assert "has not answered" in page.locator("#status").inner_text()
    page.get_by_role("button", name="Cancel").click()
    page.locator("#status", has_text="Analysing").wait_for(state="detached")
    assert not page.locator("#error").is_visible()
    page.get_by_role("button", name="Analyse").click()
    page.clock.fast_forward("02:01")
    assert "did not answer within 2 minutes" in page.get_by_role("alert").inner_text()


GET_VISUAL_ORDER = """element => {
    const node = element.lastChild;
    const characters = [...node.data].map((character, index) => {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 1);
        return { character, x: range.getBoundingClientRect().x };
    });
    characters.sort((a, b) => a.x - b.x);
    return characters.map((item) => item.character).join("").replace(/[^\\d-]/g, "");
}"""
CREATE_TEXT_AREA_COPY = """() => {
    const properties = { dir: "rtl", textContent: document.querySelector("#text").value };
    return document.body.appendChild(Object.assign(document.createElement("p"), properties));
}"""


@pytest.mark.parametrize("text", ["فاز 3-1 أمس", "العام 2025-2026", "3-1 أمس", "فاز Roma 3-1 أمس"])
def test_numbers_are_ordered_as_in_the_text_area(page, text):
    analyze_text(page, text)
    expected = page.evaluate_handle(CREATE_TEXT_AREA_COPY).evaluate(GET_VISUAL_ORDER)
    assert page.locator(".plain-text").evaluate(GET_VISUAL_ORDER) == expected


def test_markup_and_formulas_stay_text(page):
    text = '@sum <img src=x onerror="document.title=1"><b>كتاب</b> &amp; 1,5'
    analyze_text(page, text)
    assert page.locator("#results img, #results b").count() == 0
    assert "".join(page.locator("#words .plain-text, #words .text").all_inner_texts()) == text
    analyze_text(page, '@sum "كتاب" 1,5')
    assert download_rows(page)[1][-1] == '\'@sum "كتاب" 1,5'


@pytest.mark.parametrize(
    ("handle_route", "expected"),
    [
        (
            lambda route: route.fulfill(status=413, json={"detail": "raise --max-body"}),
            "the text is too long",
        ),
        (lambda route: route.fulfill(status=400, json={"detail": "<b>invalid</b>"}), "<b>invalid</b>"),
        (lambda route: route.fulfill(status=502, body="<html>"), "status 502"),
        (lambda route: route.abort(), "cannot be reached"),
    ],
)
def test_a_failed_request_is_explained_and_keeps_the_results(page, handle_route, expected):
    analyze_text(page, "المدارس")
    page.route("**/analyze", handle_route)
    analyze_text(page, "كتاب")
    assert expected in page.get_by_role("alert").inner_text()
    assert page.locator("#text").input_value() == "كتاب"
    assert page.locator(".stale .lemma", has_text="مَدْرَسَة").is_visible()


def test_a_text_without_arabic_is_explained(page):
    analyze_text(page, "")
    assert "No Arabic words" in page.locator("#status").inner_text()


def test_a_phone_has_the_download_and_a_word_on_its_first_screen(page, texts):
    page.set_viewport_size({"width": 360, "height": 700})
    page.reload()
    analyze_text(page, f"{texts[0]} " * 20)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    assert (
        page.locator("#download-lemmas").bounding_box()["y"]
        < page.locator(".word").first.bounding_box()["y"]
        < 600
    )


def test_the_api_docs_work_offline(page):
    page.get_by_role("link", name="API").click()
    page.get_by_text("Each word's lemma").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    assert "مَدْرَسَة" in page.locator(".live-responses-table .highlight-code").inner_text()
