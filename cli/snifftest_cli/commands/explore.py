"""snifftest explore: a report on a dataset, with its leaks."""

import argparse

from snifftest_cli.extras import needs
from snifftest_cli.labelled_data import data_name, read_data
from snifftest_cli.options import add_data_options, add_report_option
from snifftest_cli.terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data_options(parser)
    add_report_option(parser, "explore.html")


def run(options: argparse.Namespace) -> int:
    articles = read_data(options.data, options)
    with needs("train"):
        from snifftest_training.reports.explore.dataset import Dataset
        from snifftest_training.reports.explore.report import why_no_leaks, write_dataset_report

    data = Dataset(articles)
    write_dataset_report(data, data_name(options.data), options.out)

    lines = [
        f"{len(articles):,} articles: " + ", ".join(f"{n:,} {label}" for label, n in data.counts.items())
    ]
    lines += [f"Repeated {found.field}s: {found.extra_rows:,}" for found in data.duplicates]
    lines += [
        f"Leak: {leak.subject} gives the label away ({leak.accuracy:.1%} accuracy alone). It {leak.detail}."
        for leak in data.leaks
        if leak.gives_away
    ] or [why_no_leaks(data)]
    if markers := dict.fromkeys(leak.name for leak in data.leaks if not leak.gives_away):
        lines.append(f"Words and marks that settle a part of one class: {'  '.join(markers)}")
    for line in [*lines, f"See {options.out}"]:
        show(line.replace("\n", " "))
    return 0
