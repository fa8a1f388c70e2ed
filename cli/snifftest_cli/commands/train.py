"""snifftest train: labelled tables in, a run folder out."""

import argparse
from dataclasses import fields
from functools import partial
from pathlib import Path

from snifftest import Classifier
from snifftest_cli.extras import needs
from snifftest_cli.labelled_data import read_data
from snifftest_cli.options import add_data_options, model_path, whole_number
from snifftest_training.quiet import import_tensorflow
from snifftest_training.recipe import DEFAULT_RECIPE, RECIPES, Options

FIELDS = {"title": ("title",), "text": ("text",), "both": ("title", "text")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--recipe", choices=RECIPES, default=DEFAULT_RECIPE, help="default: %(default)s")
    add_data_options(parser)
    parser.add_argument(
        "--test", action="append", metavar="FILE", help="test on this table, and hold out no part of --data"
    )
    parser.add_argument(
        "--from",
        dest="start",
        type=model_path,
        metavar="shipped|FOLDER",
        help="adapt this model of the default recipe to --data, in place of starting from nothing",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="RUN", help="the folder to write")
    parser.add_argument("--overwrite", action="store_true", help="replace a finished run in that folder")
    parser.add_argument("--seed", type=whole_number(0, 2**31), default=0, metavar="N", help="default: 0")

    group = parser.add_argument_group("overrides", "Each recipe has defaults of its own.")
    group.add_argument("--fields", choices=FIELDS, help="what the model reads")
    for name, least, most, meaning in (
        ("epochs", 1, 100_000, "the most passes over the data"),
        ("batch-size", 1, 100_000, "rows in a step"),
        ("vocabulary-size", 3, 10_000_000, "words kept, or hash buckets"),
        ("max-length", 1, 100_000, "words read from each input"),
        ("embedding-size", 1, 4096, "numbers learned for each word"),
        ("units", 1, 4096, "the width of the dense or recurrent layer"),
    ):
        group.add_argument(f"--{name}", type=whole_number(least, most), metavar="N", help=meaning)
    group.add_argument(
        "--batch-norm", action="store_true", default=None, help="normalise before bigru's ReLU"
    )
    group.add_argument("--stop-words", metavar="nltk|none|FILE", help="the words to leave out")
    group.add_argument(
        "--vectors",
        metavar="SOURCE",
        help="pretrained word vectors: spacy or a GloVe file; for style, a transformer's name or folder",
    )
    group.add_argument(
        "--unlabelled", metavar="FILE", help="for style: more articles, with outlets but no labels"
    )
    group.add_argument(
        "--signs",
        action="append",
        metavar="FILE",
        help="for style: articles whose sentences are marked with signs; repeat it for each file",
    )


def run(options: argparse.Namespace) -> int:
    with needs("train"):
        from snifftest_training.run_folder import check_free

    check_free(options.out, overwrite=options.overwrite)
    read = partial(read_data, options=options, titles_alone=options.fields == "title")
    articles = read(options.data)
    test = read(options.test) if options.test else None
    chosen = {field.name: getattr(options, field.name) for field in fields(Options)}
    chosen["fields"] = FIELDS.get(options.fields)
    chosen["signs"] = options.signs and tuple(options.signs)
    chosen["start"] = options.start and str(Classifier.load(options.start).folder)
    with needs("train"):
        import_tensorflow()
        from snifftest_training.train import train

        metrics = train(options.recipe, articles, test, Options(**chosen), options.out)
    accuracy, base_rate = metrics["test_accuracy"], metrics["base_rate"]
    print(
        f"Test accuracy {accuracy:.1%}, where always guessing one class gets {base_rate:.1%} "
        f"and the shipped model {metrics['shipped_accuracy']:.1%}."
    )
    own, shipped = metrics["test_auc"], metrics["shipped_auc"]
    if own is not None and shipped > own:
        advice = "" if options.start else " `snifftest train --from shipped` adapts it to your data."
        print(
            f"The shipped model does better on these test rows: AUC {shipped:.3f} against {own:.3f}.{advice}"
        )
    print(f"See {options.out / 'report.html'}")
    return 0
