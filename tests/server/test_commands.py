"""`snifftest classify` and `snifftest extract`."""

import gzip
import io
import json
import subprocess
import sys
import textwrap

import pytest

from snifftest import __version__
from snifftest.page import Page
from snifftest_cli.main import main
from snifftest_cli.plain_text import read_text
from tests.server.pages import ARTICLES, PARAGRAPHS, TEXT, TITLE, cards, news_page, page
from tests.tables.samples import as_zip


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    return save


@pytest.fixture
def as_json(capsys):
    def run(command, *arguments):
        status = main([command, "--json", *arguments])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_every_kind_of_source_gives_the_librarys_result(save, as_json, site, classifier, monkeypatch):
    text = f"{TITLE}\n\n{TEXT}\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(news_page().encode())))
    sources = [
        save("a.txt", text),
        save("a.txt.gz", gzip.compress(text.encode())),
        save("a.HTM", news_page()),
        save("a.html.gz", gzip.compress(news_page().encode())),
        save("no-suffix", news_page().encode("utf-16")),
        f"{site.url}/story",
        "-",
    ]
    results = [classifier.classify(TEXT, TITLE, source if "://" in source else None) for source in sources]
    assert as_json("classify", "--allow-host", site.host, *sources) == (
        0,
        [{"source": source, **result} for source, result in zip(sources, results, strict=True)],
    )


def test_a_bad_source_gets_an_error_and_the_rest_still_run(save, as_json, site, tmp_path):
    expected = {
        str(tmp_path / "missing.txt"): "no_such_file",
        str(tmp_path): "not_text",
        save("cut.html.gz", gzip.compress(news_page().encode())[:99]): "unreadable",
        save("bomb.txt.gz", gzip.compress(b" " * 20_000_000)): "too_large",
        save("a.pdf", "%PDF-1.7"): "pdf",
        save("a.docx", as_zip({"[Content_Types].xml": "", "word/document.xml": TEXT})): "not_text",
        save("a.rtf", r"{\rtf1 Hello}"): "not_text",
        save("a.csv", "title,text"): "not_text",
        f"{site.url}/story": "blocked_address",
        "ftp://a.test/": "bad_url",
    }
    status, lines = as_json("classify", *expected, str(ARTICLES / "satire.txt"))
    assert status == 1
    assert {line["source"]: line["error"]["code"] for line in lines[:-1]} == expected
    assert lines[-1]["verdict"] == "satire"


def test_extract_gives_title_text_and_kind(save, as_json):
    story, front = save("a.html", news_page()), save("b.html", page(cards(20)))
    status, lines = as_json("extract", story, front)
    found = {
        "title": TITLE,
        "text": TEXT,
        "is_article": True,
        "is_teaser": False,
        "declared": [],
        "caveats": [],
    }
    assert (status, lines[0]) == (0, {"source": story, **found})
    assert lines[1]["is_article"] is False
    assert as_json("classify", front)[1][0]["reason"] == "not_article"


def test_what_extract_prints_reads_back(save, capsys):
    main(["extract", save("a.html", news_page())])
    assert read_text(capsys.readouterr().out) == Page(TITLE, TEXT)


def test_people_get_plain_words_and_no_terminal_controls(save, capsys):
    title, rest = (ARTICLES / "unreliable.txt").read_text("utf-8").split("\n", 1)
    assert main(["classify", save("a.txt", f"\x1b[2J{title}\n{rest}"), save("b.txt", "Hello.")]) == 0
    out = capsys.readouterr().out
    for words in ("reads like unreliable content", "Too short to judge"):
        assert words in out
    assert "\x1b" not in out


def test_a_bad_model_stops_the_command(tmp_path, capsys):
    assert main(["classify", "--json", "--model", str(tmp_path), str(ARTICLES / "satire.txt")]) == 1
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("start", "title"),
    [
        ("Bridge to reopen\n\n", "Bridge to reopen"),
        ("\n  # Bridge to reopen  \n \n", "Bridge to reopen"),
        ("Bridge to reopen\n", "Bridge to reopen"),
        ("Is the bridge safe?\n\n", "Is the bridge safe?"),
        ("Bridge steel comes from the U.S.\n\n", "Bridge steel comes from the U.S."),
        ("#SaveTheBridge wins\n\n", "#SaveTheBridge wins"),
        ("The bridge will reopen on Monday.\n\n", ""),
        ("“It will reopen,” she said, “on Monday.”\n\n", ""),
        ("Dear editor,\n\n", ""),
        ("word " * 60 + "\n\n", ""),
    ],
)
def test_a_first_line_that_stands_alone_is_the_title(start, title):
    assert read_text(start + TEXT) == Page(title, TEXT if title else start + TEXT)


def test_the_first_line_of_wrapped_text_is_not_a_title():
    assert read_text(textwrap.fill(PARAGRAPHS[0])).title == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_is_read_as_people_save_it(save, capsys, encoding, newline):
    text = f"Café’s £5 menu ends\n\n{TEXT}\n"
    main(["extract", save("a.txt", text.replace("\n", newline).encode(encoding))])
    out, err = capsys.readouterr()
    assert out == text
    assert ("read as Windows-1252" in err) == (encoding == "cp1252")


def test_the_encoding_can_be_named(save, as_json):
    title = "Café’s £5 menu ends"
    files = {"a.txt": f"{title}\n\n{TEXT}", "a.html": news_page().replace(TITLE, title)}
    paths = [save(name, content.encode("mac-roman")) for name, content in files.items()]
    assert [line["title"] for line in as_json("extract", "--encoding", "mac-roman", *paths)[1]] == [title] * 2


@pytest.mark.parametrize(
    "content",
    [
        f"WARC/1.1\r\nWARC-Type: response\r\n\r\n{news_page()}",
        gzip.compress(f"WARC/1.0\r\n{'padding ' * 2_000_000}".encode()),
        f'<?xml version="1.0"?>\n<!-- made today -->\n<rss version="2.0"><channel>{TEXT}',
        f'<feed xmlns="http://www.w3.org/2005/Atom">{TEXT}'.encode("utf-16"),
        "<urlset><url><loc>https://a.example/</loc></url></urlset>",
        json.dumps([{"text": TEXT}], indent=1),
        f'id,text\n1,"{TEXT}"',
        "# to read\nhttps://a.example/1\nhttps://a.example/2",
    ],
    ids=["WARC", "large WARC", "RSS", "Atom", "sitemap", "JSON", "CSV", "links"],
)
def test_many_articles_are_sent_to_batch_whatever_the_name(save, as_json, content):
    status, [line] = as_json("classify", save("download.html" if content[:1] == "<" else "download", content))
    assert status == 1 and "snifftest batch" in line["error"]["message"]


@pytest.mark.parametrize("command", ["classify", "extract", "serve"])
def test_the_commands_do_without_the_training_libraries(command, save):
    arguments = ["--help"] if command == "serve" else [save("a.html", news_page())]
    run = [sys.executable, "-X", "importtime", "-m", "snifftest_cli", command, *arguments]
    lines = subprocess.run(run, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "snifftest_server" in imported
    assert imported.isdisjoint({"tensorflow", "keras", "pandas", "sklearn", "nltk"})


@pytest.mark.parametrize(("arguments", "shown"), [([], "give advice"), (["--version"], __version__)])
def test_the_bare_command_helps_and_the_version_is_told(capsys, arguments, shown):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    assert shown in capsys.readouterr().out
