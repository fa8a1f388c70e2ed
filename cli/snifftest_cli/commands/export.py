"""snifftest export: a training run in, a model folder out."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from snifftest.model_folder import NOTICE
from snifftest_cli.extras import needs
from snifftest_training.quiet import hidden_standard_error


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", type=Path, help="a folder written by `snifftest train`")
    parser.add_argument("--out", metavar="FOLDER", type=Path, required=True, help="the model folder to write")


def run(options: Namespace) -> int:
    with needs("export"), hidden_standard_error():
        from snifftest_export.export import export_run

        exported = export_run(options.run, options.out)
    print(f"Wrote model {exported.version} to {options.out}.")
    gap = max(exported.largest_gap, 1e-7)
    print(f"On {exported.articles_checked} articles it is within {gap:.0e} of the Keras model.")
    print(f"Use it with --model {options.out}, or bundle it with `make extension MODEL={options.out}`.")
    if (notice := options.out / NOTICE).exists():
        print(f"Check that the credit and terms in {notice} fit this model.")
    return 0
