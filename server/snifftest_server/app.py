"""The Flask app: its routes, and the order of the checks in front of them."""

import json
import logging
import mimetypes
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore
from time import perf_counter

from flask import Flask, Response, g, jsonify, request, send_file, send_from_directory

import snifftest_view
from snifftest import Classifier, data
from snifftest.errors import SniffTestError
from snifftest.page import Page
from snifftest_server import limits
from snifftest_server.access import Access
from snifftest_server.errors import error_response
from snifftest_server.links import Links
from snifftest_server.page_error import PageError, blaming, outlet_advice
from snifftest_server.reader import PageReader
from snifftest_server.settings import Settings

SHAPES = ({"html"}, {"text"}, {"text", "title"})
"""Any of them may have a "url" too, which may also come alone."""

logger = logging.getLogger(__name__)

# Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
    mimetypes.add_type(media_type, suffix)


def create_app(classifier: Classifier, reader: PageReader, settings: Settings) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = limits.REQUEST_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    access = Access(settings)
    places = BoundedSemaphore(limits.REQUESTS_AT_ONCE)
    links = Links(reader, settings.cache_seconds)

    app.before_request(_start_clock)
    app.before_request(access.check_site)
    app.after_request(access.add_headers)
    app.after_request(_log)
    app.register_error_handler(Exception, error_response)

    @app.get("/")
    def home() -> Response:
        return app.send_static_file("index.html")

    @app.get("/snifftest_view/<name>")
    def view(name: str) -> Response:
        return send_from_directory(snifftest_view.__path__[0], name)

    @app.get("/wording.json")
    def wording() -> Response:
        return send_file(data.FOLDER / "wording.json")

    @app.get("/openapi.json")
    def openapi() -> Response:
        return send_file("openapi.json")

    @app.get("/healthz")
    def healthz() -> Response:
        return jsonify(status="ok", model=classifier.version)

    @app.post("/v1/classify")
    def classify() -> Response:
        access.check_rate()  # First, so that guessing the token counts too.
        access.check_token()
        with place():
            fields = _read_fields()
            url = fields.get("url", "").strip()
            if "text" in fields:
                page = Page(fields.get("title", ""), fields["text"], url=url or None)
                return jsonify(page.classify(classifier))
            if "html" in fields:
                with blaming(url):
                    return answer(reader.read_html(fields["html"], url=url or None))
        return answer(links.read(url))  # Outside its place: a site may keep it waiting.

    @app.errorhandler(PageError)
    def out_of_reach(error: PageError) -> Response:
        known = outlet_advice(error.url)
        return error_response(error, **known) if known["advice"] else error_response(error)

    def answer(page: Page) -> Response:
        return jsonify(**page.classify(classifier), article={"title": page.title, "text": page.text})

    @contextmanager
    def place() -> Iterator[None]:
        if not places.acquire(blocking=False):
            raise SniffTestError("busy", "The server is busy. Try again shortly.")
        try:
            yield
        finally:
            places.release()

    return app


def _read_fields() -> dict[str, str]:
    if not request.is_json:
        raise SniffTestError("not_json", "Send JSON, with the header Content-Type: application/json.")
    try:
        body = json.loads(request.get_data(cache=False))
    except (ValueError, RecursionError):
        raise SniffTestError("bad_request", "The request is not valid JSON.") from None
    if not isinstance(body, dict) or (set(body) != {"url"} and set(body) - {"url"} not in SHAPES):
        sent = json.dumps([name[:40] for name in body][:10]) if isinstance(body, dict) else "no fields"
        raise SniffTestError(
            "bad_request",
            f'Send "url", "html", or "text" and perhaps "title". "url" may join either. This has {sent}.',
        )
    optional = {"title", "url"} if len(body) > 1 else set()
    fields = {name: value for name, value in body.items() if value is not None or name not in optional}
    for name, value in fields.items():
        if not isinstance(value, str):
            raise SniffTestError("bad_request", f'"{name}" must be a string.')
    return fields


def _start_clock() -> None:
    g.start = perf_counter()


def _log(response: Response) -> Response:
    """Only our own words are logged: a path, a link or a title would tell what someone reads."""
    if request.endpoint == "classify" or response.status_code >= 400:
        route = request.url_rule.rule if request.url_rule else "-"
        milliseconds = 1000 * (perf_counter() - g.start)
        logger.info("%s %d %s %.0f ms", route, response.status_code, g.get("error_code", "ok"), milliseconds)
    return response
