"""Opens the Keras network of a run."""

import keras

from snifftest.errors import SniffTestError
from snifftest_training.recipe import load_recipe
from snifftest_training.runs import Run


def load_network(run: Run) -> keras.Model:
    try:
        load_recipe(run.recipe)  # Importing a recipe registers its layers.
        return keras.saving.load_model(run.folder / "model.keras", compile=False)
    except (OSError, ValueError, KeyError) as error:
        raise SniffTestError("bad_run", f"The model in {run.folder} is damaged or missing: {error}") from None
