import re
from pathlib import Path
from typing import get_args

import pytest
import schemathesis
from hypothesis import HealthCheck, settings

import snifftest_server
from snifftest import result
from snifftest_server.errors import CODES, STATUSES
from snifftest_server.fetch.guard import WEB_URL
from tests.server.pages import news_page

schema = schemathesis.pytest.from_fixture("api")


@pytest.fixture
def api(make_app):
    """In this process, where no host that it makes up can be looked up or reached."""
    return schemathesis.openapi.from_wsgi("/openapi.json", make_app())


@schema.parametrize()
@settings(max_examples=100, suppress_health_check=list(HealthCheck))
def test_the_server_keeps_to_its_document(case):
    case.call_and_validate()


def test_a_scored_page_keeps_to_the_document(api):
    body = {"html": news_page(), "url": "https://spiegel.example/"}
    case = api["/v1/classify"]["POST"].Case(body=body, media_type="application/json")
    answer = case.call_and_validate().json()
    assert answer["evidence"] and answer["outlet"]["standing"]


def test_the_document_has_every_field_and_value_of_a_result(api):
    schemas = api.raw_schema["components"]["schemas"]
    for shape in (result.Result, result.Outlet, result.Listing, result.Sign, result.Evidence):
        assert set(schemas[shape.__name__]["required"]) == shape.__required_keys__
    words = set(re.findall(r"\w+", str(schemas)))
    for names in (
        result.Advice,
        result.Standing,
        result.Declared,
        result.Caveat,
        result.SignName,
        result.Reason,
    ):
        assert set(get_args(names)) <= words


def test_the_document_has_the_codes_and_the_url_rule_of_the_server(api):
    responses = api.raw_schema["paths"]["/v1/classify"]["post"]["responses"]
    assert {status: tuple(responses[str(status)]["description"].split(", ")) for status in CODES} == CODES
    assert api.raw_schema["components"]["schemas"]["ByUrl"]["properties"]["url"]["pattern"] == WEB_URL.pattern


def test_the_manual_gives_each_code_with_its_status():
    manual = (Path(snifftest_server.__file__).parents[2] / "docs/server.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (\d{3}) \|", manual, re.MULTILINE)
    assert {code: int(status) for code, status in rows} == STATUSES
