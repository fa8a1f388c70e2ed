"""The figures in docs/outlets.md, which `pytest -s` prints."""

import csv
import gzip
import json
from collections import Counter

import pytest

from snifftest import Classifier
from snifftest.outlets.catalogue import CATALOGUE
from snifftest_cli.main import main
from tests.outlets.samples import file_names


def test_the_twins_agree_on_every_listed_site(both, shared):
    lists = [
        both.read_list(
            list_id, [(shared / "lists" / name).read_text("utf-8") for name in file_names(list_id)]
        )
        for list_id in CATALOGUE
    ]
    sites = sorted({site for each in lists for group in each["groups"] for site in group["sites"].split()})
    assert len(sites) > 8_500
    both.look_up([f"https://{prefix}{site}/story" for site in sites for prefix in ("", "m.")], lists=lists)


def test_most_look_alikes_are_caught_by_rule_alone_and_few_honest_sites(both, shared):
    with (shared / "lists/tests/lookalikes.csv").open(encoding="utf-8") as file:
        impostors = [row["impostor"] for row in csv.DictReader(file)]
    honest = gzip.decompress((shared / "lists/tests/honest_domains.txt.gz").read_bytes()).decode().split()
    caught, accused = (Counter(both.standings(sites).values())["impostor"] for sites in (impostors, honest))
    print(f"\nCaught {caught} of {len(impostors)}, and accused {accused} of {len(honest):,}")
    assert caught / len(impostors) >= 0.55
    assert accused <= 10


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize(
    ("name", "least_warned", "most_wrongly_warned", "most_cautioned"),
    # Poor outlets print true stories too, and dev_checked rates the story.
    [("dev", 0.80, 0.02, 0.04), ("dev_checked", 0.62, 0.14, 0.14)],
)
def test_advice_on_labelled_articles(shared, name, least_warned, most_wrongly_warned, most_cautioned):
    assert main(["lists", "update", "--from", str(shared / "lists")]) == 0
    with gzip.open(shared / "corpus" / f"{name}.jsonl.gz") as file:
        rows = list(map(json.loads, file))
    results = Classifier.load().classify_many(row | {"url": row["outlet"]} for row in rows)

    def share(label, *advice):
        given = [result["advice"] for row, result in zip(rows, results, strict=True) if row["label"] == label]
        found = sum(map(given.count, advice)) / len(given)
        print(f"{name}, {len(given)} {label}: {found:.1%} {' or '.join(advice)}")
        return found

    assert share("unreliable", "warning", "satire") >= least_warned
    assert share("reliable", "warning", "satire") <= most_wrongly_warned
    assert share("reliable", "caution") <= most_cautioned
    assert share("unreliable", "credible") <= 0.01
