"""Turns every failure into `{"error": {"code", "message"}}` with a fitting status."""

import logging
import traceback

from flask import Response, g, jsonify
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from snifftest.errors import SniffTestError
from snifftest_server import limits

CODES = {
    400: ("bad_request", "bad_url"),
    401: ("bad_token",),
    403: ("bad_host", "bad_origin", "blocked_address"),
    404: ("unknown_host", "page_not_found"),
    413: ("too_large",),
    415: ("not_json",),
    422: ("pdf", "not_html", "bot_wall", "consent_wall", "too_complex", "unreadable"),
    429: ("rate_limited",),
    500: ("worker_died", "internal_error"),
    502: ("page_forbidden", "site_error", "too_many_redirects", "tls_error", "fetch_failed"),
    503: ("busy",),
    504: ("timeout",),
}
STATUSES = {code: status for status, codes in CODES.items() for code in codes}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}, 503: {"Retry-After": "1"}}
WRONG_ROUTE = "For a verdict, POST JSON to /v1/classify. /openapi.json describes every route."

logger = logging.getLogger(__name__)


def error_response(error: Exception, **beside: object) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        error = SniffTestError("too_large", f"The request is larger than {limits.REQUEST_BYTES // 10**6} MB.")
    if isinstance(error, HTTPException):
        headers = {name: value for name, value in error.get_headers() if name == "Allow"}
        message = WRONG_ROUTE if error.code in (404, 405) else error.description or error.name
        problem = SniffTestError(error.name.lower().replace(" ", "_"), message)
        return _respond(problem, error.code or 500, headers)
    if not isinstance(error, SniffTestError):
        # Without the exception's message, which may quote the article.
        logger.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
        error = SniffTestError("internal_error", "The server failed on this request.")
    # An error that came through a future is in a cycle with its frames, and they hold the whole page.
    cause: BaseException | None = error
    while cause:
        traceback.clear_frames(cause.__traceback__)
        cause = cause.__context__
    status = STATUSES.get(error.code, 500)
    return _respond(error, status, HEADERS.get(status, {}), **beside)


def _respond(error: SniffTestError, status: int, headers: dict[str, str], **beside: object) -> Response:
    g.error_code = error.code
    response = jsonify(error=error.to_dict(), **beside)
    response.status_code = status
    response.headers.update(headers)
    return response
