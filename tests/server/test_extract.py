import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snifftest import SniffTestError
from snifftest.page import Page
from snifftest_server.extract import extract, read
from tests.server.pages import (
    BOT_WALL,
    CONSENT_NOTICE,
    MENU,
    PARAGRAPHS,
    TEXT,
    TITLE,
    article,
    cards,
    news_page,
    page,
    tagged,
)

STORY = Page(TITLE, TEXT)
FIRST, REST = tagged(PARAGRAPHS[:2]), tagged(PARAGRAPHS[2:])
COMMENTS = tagged(f"Reader {n} thinks that the bridge should have been mended years ago." for n in range(90))


def json_ld(**fields):
    graph = json.dumps({"@graph": [{"@type": "NewsArticle", **fields}]}).replace("</", "<\\/")
    return f'<script type="application/ld+json">{graph}</script>'


def meta(**tags):
    return "".join(f'<meta property="og:{name}" content="{value}">' for name, value in tags.items())


def code_of(html):
    with pytest.raises(SniffTestError) as caught:
        extract(html)
    return caught.value.code


LAYOUTS = {
    "plain": news_page(),
    "closed too early": news_page().replace("<main>", "</body></html><main>"),
    "no body tag": f"<title>{TITLE}</title><article>{tagged(PARAGRAPHS)}</article>",
    "XHTML": '<?xml version="1.0" encoding="iso-8859-1"?>' + news_page(),
    "unclosed aside": news_page().replace("<main>", "<aside><main>"),
    "in noscript": news_page(f"<noscript>{tagged(PARAGRAPHS)}</noscript>"),
    "in a page builder's widgets": news_page(tagged(PARAGRAPHS, "<div class='widget'><p>{}</p></div>")),
    "mostly in widgets": news_page(FIRST + tagged(PARAGRAPHS[2:], "<div class='widget'><p>{}</p></div>")),
    "fragment": f"<h1>{TITLE}</h1>{tagged(PARAGRAPHS)}",
    "line breaks": news_page(tagged(PARAGRAPHS, "{}<br><br>")),
    "a box for each paragraph": news_page(tagged(PARAGRAPHS, "<div><p>{}</p></div>")),
    "wrapped source": news_page(tagged(PARAGRAPHS).replace(" the ", "\n    the ")),
    "two parts": news_page(f"<div>{FIRST}</div><div class='ad'>Advertisement</div><div>{REST}</div>"),
    "caption": news_page(
        f"{FIRST}<figure><figcaption>The bridge at dawn. Photo: Pool</figcaption></figure>{REST}"
    ),
    "read more": news_page(
        f"{FIRST}<p><b>READ MORE:</b> <a href='/b'>Ferry fares are to rise again</a></p>{REST}"
    ),
    "hidden": news_page(f"{FIRST}<p hidden>Thank you for signing up to our morning briefing.</p>{REST}"),
    "long comments": news_page(around=f"<section id='comments'>{COMMENTS}</section>"),
    "many teasers": news_page(around=cards(40)),
    "cookie banner": news_page(around=f"<div class='cookie-banner'>{CONSENT_NOTICE * 9}</div>"),
    "misleading class": news_page(f"<div class='has-sidebar'>{tagged(PARAGRAPHS)}</div>"),
    "inside a form": page(f"<form><h1>{TITLE}</h1>{tagged(PARAGRAPHS)}</form>"),
    "deep": news_page("<div>" * 400 + tagged(PARAGRAPHS)),
    "endless": page(
        f"<article><h1>{TITLE}</h1>{tagged(PARAGRAPHS)}</article>"
        f"<article><h2>What our readers made of it</h2>{COMMENTS}</article>"
    ),
    "broken JSON-LD": news_page(head='<script type="application/ld+json">{"a": [</script>'),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_story_alone_is_read_one_paragraph_a_line(layout):
    assert extract(LAYOUTS[layout]) == STORY


HELD_BACK = {
    "for subscribers": news_page(f"{FIRST}<div hidden>{REST}</div>", head=json_ld(isAccessibleForFree=False)),
    "until a script runs": page(f"<div style='opacity: 0'><h1>{TITLE}</h1>{tagged(PARAGRAPHS)}</div>"),
    "only in JSON-LD": news_page("", head=json_ld(articleBody=TEXT)),
    "markup in JSON-LD": news_page(tagged(PARAGRAPHS[:1]), head=json_ld(articleBody=tagged(PARAGRAPHS))),
    "JSON-LD behind a notice": news_page(CONSENT_NOTICE, head=json_ld(articleBody=TEXT)),
}


@pytest.mark.parametrize("layout", HELD_BACK)
def test_a_story_that_is_sent_but_not_shown_is_read_with_a_caveat(layout):
    assert extract(HELD_BACK[layout]) == replace(STORY, caveats=("unsure_story",))


def test_json_ld_does_not_replace_a_story_that_is_shown():
    assert extract(news_page(head=json_ld(articleBody=COMMENTS))) == STORY


@pytest.mark.parametrize(
    ("url", "link", "onward"),
    [
        ("/a/bridge/", "<a href='/a/bridge/2/'>2</a>", "/a/bridge/2/"),
        ("/a?id=7&page=2", "<a href='?id=7&page=3'>Next ›</a>", "/a?id=7&page=3"),
        ("/a", "<a href='/b#top'>Continue on next page</a>", "/b"),
        ("/a", "<a href='https://other.example/a/2'>Next page</a>", None),
        ("/a", "<a href='/a/comment-page-2'>Next page</a>", None),
        ("/a", "<a href='http://[bad'>Next page</a>", None),
    ],
)
def test_the_next_page_of_the_same_story_is_found(url, link, onward):
    found, address = read(news_page(around=link), None, f"https://a.example{url}")
    assert address == (onward and f"https://a.example{onward}")
    assert found.caveats == (("more_pages",) if onward else ())


def test_a_story_that_refreshes_itself_sends_nobody_on():
    refreshing = news_page(head='<meta http-equiv="refresh" content="30; url=/">')
    assert read(refreshing, None, "https://a.example/b")[1] is None


@pytest.mark.parametrize("name", ["unreliable", "satire"])
def test_any_manner_of_writing_is_an_article_without_metadata(name):
    title, paragraphs = article(name)
    assert extract(news_page(tagged(paragraphs), title=title)) == Page(title, "\n".join(paragraphs))


def test_the_opening_is_kept_when_a_long_rest_has_its_own_box():
    assert extract(news_page(f"{FIRST}<div>{COMMENTS}</div>")).text.startswith(PARAGRAPHS[0])


def test_inline_markup_lists_and_tables_add_and_lose_nothing():
    extra = "<p>It opens on <time>Monday</time>, says <a class='author' href='/a'>the <em>mayor</em></a>.</p>"
    extra += "<ul><li>One lane</li><li>No lorries</li></ul><table><tr><td>Cost</td><td>4m</td></tr></table>"
    lines = extract(news_page(FIRST + extra + REST)).text.split("\n")
    assert lines[2:7] == ["It opens on Monday, says the mayor.", "One lane", "No lorries", "Cost", "4m"]


@pytest.mark.parametrize(
    ("written", "read_as"),
    [
        ("It works<sup>12</sup> well.<sup><a href='#a'>3</a></sup> Ask.", "It works well. Ask."),
        (
            "In 2019<sup><a href='#a'>[4]</a></sup><sup>[b]</sup> it <b>rose</b><sup>5, 6</sup>.",
            "In 2019 it rose.",
        ),
        ("On the 4<sup>th</sup>, 10<sup>6</sup> kg/m<sup>2</sup>.", "On the 4th, 106 kg/m2."),
    ],
)
def test_footnote_marks_are_left_out(written, read_as):
    assert extract(news_page(f"{FIRST}<p>{written}</p>{REST}")).text.split("\n")[2] == read_as


@pytest.mark.parametrize(
    ("sheet", "style", "is_shown"),
    [
        (":root{--a: none} .b{display: var(--a)}", "", False),
        (":root{--a:1px}", "font-size:var(--a)", False),
        (".b{opacity:var(--a)}", "--a:0", False),
        (".b{color:var(--a, transparent)}", "", False),
        (".c{--a:none} .b{display:var(--a, block)}", "", True),
        (":root{--a:0} .b{--a:1;opacity:var(--a)}", "", True),
        (".b{display:var(--a)}", "", True),
        ("@media print{@page{margin:0} .b{display:none}}", "", True),
        ("@media screen{@media (max-width:600px){.b{display:none}}}", "", True),
        ("@media print{} @media print{.c{color:red}} .b{display:none}", "", False),
    ],
)
def test_variables_and_media_decide_what_a_style_hides(sheet, style, is_shown):
    filler = "A spokesman for the council declined to comment on the matter when asked."
    html = news_page(
        f"{FIRST}<p class='b' style='{style}'>{filler}</p>{REST}", head=f"<style>{sheet}</style>"
    )
    assert (filler in extract(html).text) == is_shown


@pytest.mark.parametrize(
    ("head", "heading", "title"),
    [
        ("<title>Bridge to reopen - Harbour Post</title>", "", "Bridge to reopen"),
        ("<title>Bridge to reopen | News | Post</title>", "Post", "Bridge to reopen"),
        ("<title>Harbour Post</title>", "Old bridge is to reopen today", "Old bridge is to reopen today"),
        (meta(title="Bridge to reopen - at a price"), "", "Bridge to reopen - at a price"),
        (meta(title="Saved - The Harbour Post", site_name="The Harbour Post"), "", "Saved"),
        (meta(title="Post | Bridge to reopen", site_name="Post"), "", "Bridge to reopen"),
        (meta(title="Post", site_name="Post"), "Bridge to reopen", "Bridge to reopen"),
        (meta(title="Fish &amp;amp; chips return"), "", "Fish & chips return"),
        (
            meta(title="See who is back") + json_ld(headline="Bridge reopens"),
            "Bridge reopens",
            "Bridge reopens",
        ),
        ("", "Bridge <em>to</em><br>reopen", "Bridge to reopen"),
        ("", "<svg><title>Logo</title></svg>Bridge to reopen", "Bridge to reopen"),
        ("", "", ""),
    ],
)
def test_the_title_comes_without_the_sites_name(head, heading, title):
    assert extract(page(f"<h1>{heading}</h1>{FIRST}", head)).title == title


@pytest.mark.parametrize(
    "html",
    [
        "",
        page(f"{MENU}<h1>Latest news</h1>{cards(30)}"),
        page(f"{MENU}{cards(30)}<div id='cookie-notice'>{CONSENT_NOTICE}</div>"),
        page("<h1>Sign in</h1><form><input name='user'><input type='password'></form>"),
        news_page(head=meta(type="product", url="https://shop.example/products/kettle")),
        news_page(head=meta(url="https://a.example/forum/bridge")),
    ],
    ids=["empty", "front page", "front page with a notice", "login", "shop", "forum"],
)
def test_other_pages_are_not_articles(html):
    assert not extract(html).is_article


@pytest.mark.parametrize(
    ("html", "code"),
    [
        (BOT_WALL, "bot_wall"),
        (page("<noscript>Enable JavaScript and cookies to continue</noscript>"), "bot_wall"),
        (page(CONSENT_NOTICE), "consent_wall"),
        (news_page(CONSENT_NOTICE, head=meta(type="article") + json_ld(headline=TITLE)), "consent_wall"),
        (news_page("", around=f"<div role='dialog'>{CONSENT_NOTICE}</div>"), "consent_wall"),
    ],
    ids=["challenge", "noscript", "notice", "notice with the story's metadata", "dialog"],
)
def test_a_wall_is_an_error(html, code):
    assert code_of(html) == code


def test_a_story_about_walls_is_a_story():
    story = [
        "Banners that say “we use cookies” and ask you to “accept all” mislead, a privacy regulator said.",
        "“We think your consent means little when you must also verify you are human first,” its head said.",
    ]
    assert extract(news_page(tagged(story))).text == "\n".join(story)


def test_a_paywalls_teaser_gets_no_verdict(classifier):
    teaser = extract(news_page(f"{FIRST}<p>Subscribe to continue reading this story and many more.</p>"))
    assert teaser.classify(classifier)["reason"] == "too_short"


@pytest.mark.parametrize(
    ("sentence", "encoding", "label", "charset"),
    [
        ("The café’s “£5 menu” – gone.", "cp1252", "iso-8859-1", None),
        ("The café’s “£5 menu” – gone.", "cp1252", None, "iso-8859-1"),
        ("The café’s “£5 menu” – gone.", "cp1252", None, None),
        ("The café’s “£5 menu” – gone.", "cp1252", "us-ascii", None),
        ("The café’s “£5 menu” – gone.", "cp1252", "utf-8", "latin1"),
        ("The café’s “£5 menu” – gone.", "utf-8", "utf-16", None),
        ("The café’s “£5 menu” – gone.", "utf-8", "iso-8859-15", None),
        ("橋は修理のため閉鎖されます。", "utf-8", "shift_jis", None),
        ("橋は修理のため閉鎖されます。", "iso-2022-jp", "iso-2022-jp", None),
        ("The café’s “£5 menu” – gone.", "utf-8", None, None),
        ("The café’s “£5 menu” – gone.", "utf-8-sig", None, "no-such-charset"),
        ("The café’s “£5 menu” – gone.", "utf-16", "utf-8", None),
        ("Мост закрыт на ремонт.", "koi8-r", None, "koi8-r"),
        ("Zażółć gęślą jaźń.", "cp1250", "windows-1250", None),
        ("橋は修理のため閉鎖されます。", "shift_jis", "shift_jis", None),
    ],
)
def test_encodings(sentence, encoding, label, charset):
    html = news_page(
        tagged([sentence]) + tagged(PARAGRAPHS), head=f'<meta charset="{label}">' if label else ""
    )
    assert extract(html.encode(encoding, "xmlcharrefreplace"), charset).text == f"{sentence}\n{TEXT}"


def test_one_broken_character_does_not_garble_the_page():
    html = news_page(tagged(["The café’s “£5 menu” – gone.", *PARAGRAPHS]), head=meta(description="CUT"))
    assert extract(html.encode().replace(b"CUT", b"\xe2\x80"), "utf-8").text.startswith(
        "The café’s “£5 menu” – gone."
    )


@pytest.mark.parametrize(
    "html",
    [
        "<div>" * 9_000,
        "<div>" * 1_000_000,
        "<p>x</p>" * 60_000,
        f"<p {' '.join(f'a{n}=1' for n in range(50_000))}>",
        "".join(f"<p><b id={n}>x" for n in range(3_000)),
        f"<style>{'p{opacity:0}' * 3_000}</style>{FIRST * 1_000}",
    ],
    ids=["deep", "very deep", "wide", "attributes", "unclosed", "style rules"],
)
def test_monstrous_pages_are_refused(html):
    assert code_of(html) == "too_complex"


PIECES = [
    "<p>",
    "</p>",
    "<div class='ad'>",
    "</div>",
    "<a href='/x'>",
    "</a>",
    "<h1>",
    "<table>",
    "<td colspan=999999999>",
    "<body>",
    "<svg>",
    "<o:p>",
    "&#1;",
    "\0",
    "\x0c",
    "\ud800",
    "<title>",
    " | ",
    "<time>",
    "<article>",
    "<!--",
    "<figure>",
    "<style>",
    ".ad",
    " p,",
    "{display:none}",
    PARAGRAPHS[0],
]


@given(st.lists(st.sampled_from(PIECES) | st.text(), max_size=30))
def test_any_markup_gives_tidy_text(pieces):
    found = extract("".join(pieces))
    assert all(line == " ".join(line.split()) for line in [found.title, *found.text.split("\n")])
    assert "\n\n" not in found.text
