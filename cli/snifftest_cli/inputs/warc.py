"""WARC files, as crawlers and web archives write them."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from requests import RequestException, Response
from urllib3 import HTTPResponse
from urllib3.exceptions import HTTPError
from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParser
from werkzeug.http import parse_options_header

from snifftest.errors import SniffTestError
from snifftest_cli.inputs.kinds import kind_of
from snifftest_server import limits
from snifftest_server.fetch import HTML_TYPES
from snifftest_server.fetch.transport import body_of
from snifftest_tables import Row, Table
from snifftest_tables.files import BLOCK_BYTES, open_bytes
from snifftest_tables.table import SavedPage


class Warc(Table):
    """Each web page is a row. Requests, redirects, errors, images and the like are not."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.header, self.columns = ["url", "archived"], {"url": "url"}

    def rows(self) -> Iterator[Row]:
        number = pages = 0
        with open_bytes(self.path) as stream:
            try:
                for number, record in enumerate(WARCIterator(stream, no_record_parse=True), 1):
                    row = row_of(number, record)
                    while record.raw_stream.read(BLOCK_BYTES):
                        pass
                    if record.length is None or record.raw_stream.limit:
                        raise SniffTestError("bad_table", f"It is cut short in record {number}.")
                    if row:
                        pages += 1
                        yield row
            except ArchiveLoadFailed:
                raise SniffTestError("bad_table", f"It is damaged after record {number}.") from None
            stream.read(1)  # warcio takes gzip's complaint of a cut file for the end.
        if not pages:
            raise SniffTestError("bad_table", f"None of its {number:,} records is a web page.")


def row_of(number: int, record: Any) -> Row | None:
    url = record.rec_headers.get_header("WARC-Target-URI", "")
    if record.rec_type == "response" and record.length and url.lower().startswith("http"):
        headers = StatusAndHeadersParser([], verify=False).parse(record.raw_stream)
        if headers.get_statuscode() != "200":
            return None
    elif record.rec_type == "resource" and record.content_type:
        headers = record.rec_headers
    else:
        return None
    media_type, parameters = parse_options_header(headers.get_header("Content-Type", "").lower())
    if media_type not in HTML_TYPES:
        return None
    row = Row(number, {"url": url, "archived": record.rec_headers.get_header("WARC-Date")}, {"url": url})
    try:
        content = content_of(record, headers)
    except SniffTestError as error:
        return row._replace(error=error)
    if not media_type and kind_of(content) != "pages":
        return None
    return row._replace(page=SavedPage(content, parameters.get("charset")))


def content_of(record: Any, headers: Any) -> bytes:
    if record.rec_headers.get_header("WARC-Truncated"):
        raise SniffTestError("fetch_failed", "The crawler kept only the start of the page.")
    is_chunked = "chunked" in headers.get_header("Transfer-Encoding", "").lower()
    body = ChunkedDataReader(record.raw_stream) if is_chunked else record.raw_stream
    # As a fetched page is read. warcio would unpack it without a limit, and pass over damage.
    response = Response()
    packing = {"Content-Encoding": headers.get_header("Content-Encoding", "")}
    response.raw = HTTPResponse(
        io.BytesIO(packed := body.read(limits.PAGE_BYTES + 1)), packing, preload_content=False
    )
    content = b""
    try:
        for chunk in body_of(response):
            content += chunk
            limits.check_page_size(max(len(packed), len(content)))
    except (HTTPError, RequestException):
        raise SniffTestError("fetch_failed", "The page's compressed data is damaged or cut short.") from None
    return content
