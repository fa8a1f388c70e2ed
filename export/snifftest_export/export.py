"""A training run in, a model folder out."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from snifftest.features import load_featuriser
from snifftest.model_folder import FORMAT, NOTICE, SETTINGS, VOCABULARY, Settings, compact_json, digest
from snifftest_export.destination import install, old_model_files
from snifftest_export.gate_settings import gate_settings
from snifftest_training.run_folder import Run, read_run

ARTICLES_TO_CHECK = 50


@dataclass(frozen=True)
class Exported:
    version: str
    articles_checked: int
    largest_gap: float


def export_run(folder: Path, out: Path) -> Exported:
    """Leaves `out` as it was unless the new model passes its check."""
    run = read_run(folder)
    vocabulary = run.vocabulary()
    old_model_files(out)
    # TensorFlow takes seconds to load, so a mistyped folder is refused first.
    from snifftest_export.check import check_export
    from snifftest_export.convert import round_weights, write_networks

    network = run.load_network()
    round_weights(network)
    articles = _articles_to_check(run)
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        write_networks(network, draft, in_batches=load_featuriser(vocabulary).batch_characters > 0)
        for name, content in {**run.model_files(), VOCABULARY: compact_json(vocabulary)}.items():
            (draft / name).write_bytes(content)
        files = {file.name: file.read_bytes() for file in sorted(draft.iterdir())}
        weights = [weight.numpy().tobytes() for weight in network.weights if weight.dtype == "float32"]
        fingerprint = digest(b"".join([files[VOCABULARY], compact_json(run.test.thresholds), *weights]))
        settings = Settings(
            format=FORMAT,
            version=f"{run.recipe}-{fingerprint[:8]}",
            recipe=run.recipe,
            fields=run.fields,
            thresholds=run.test.thresholds,
            gate=gate_settings(run.fields),
            digests={name: digest(content) for name, content in files.items() if name != NOTICE},
        )
        files[SETTINGS] = compact_json(settings)
        (draft / SETTINGS).write_bytes(files[SETTINGS])
        gap = check_export(network, draft, articles)
    if (out / NOTICE).exists():  # It is the user's to edit.
        files.pop(NOTICE, None)
    install(files, out)
    return Exported(settings["version"], len(articles), gap)


def _articles_to_check(run: Run) -> list[tuple[str, str]]:
    rows = run.test.articles[: ARTICLES_TO_CHECK - 2]
    # Empty fields are where pooling layers go wrong.
    return [(row["title"], row["text"]) for row in rows] + [("", rows[0]["text"]), (rows[0]["title"], "")]
