"""Word vectors from the input layer of a pretrained transformer. They guide training."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from snifftest.errors import SniffTestError
from snifftest.features.style.bags import StyleFeaturiser
from snifftest.features.style.ngrams import KEY_BASE, OWN_VOICE, QUOTED, NgramTable
from snifftest_training.style.tuning import Tuning

Encoder = Callable[[str], NDArray[np.float32]]

DIMENSIONS = 256
ROLES = len(Tuning.vector_scales)


def load_encoder(model: str) -> Encoder:
    """`model` is a name on the Hugging Face hub, or a folder with tokenizer.json and model.safetensors."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from tokenizers import Tokenizer

    def path_of(name: str) -> str:
        return str(Path(model, name)) if Path(model).is_dir() else hf_hub_download(model, name)

    try:
        tokenizer = Tokenizer.from_file(path_of("tokenizer.json"))
        with safe_open(path_of("model.safetensors"), "np") as tensors:
            (name,) = (name for name in tensors.keys() if name.endswith("word_embeddings.weight"))  # noqa: SIM118
            table = tensors.get_tensor(name).astype(np.float32)
    except Exception as error:  # The tokenizer raises nothing narrower.
        raise SniffTestError(
            "bad_vectors",
            "For the style recipe, --vectors names a BERT-like model such as FacebookAI/roberta-base, "
            f"on the Hugging Face hub or in a folder. {model} did not load: {error}",
        ) from error
    tokenizer.no_padding()
    return lambda word: table[tokenizer.encode(f" {word}", add_special_tokens=False).ids].mean(axis=0)


def token_vectors(featuriser: StyleFeaturiser, encoder: Encoder | None) -> NDArray[np.float32]:
    """A unit vector for each word, with its main axes last, and zeros for the marks."""
    tokens = featuriser.tokeniser.tokens
    if encoder is None:
        return np.zeros((len(tokens), 0), np.float32)
    words = [number for number, token in enumerate(tokens) if token[:1].isalpha()]
    encoded = np.array([encoder(tokens[word]) for word in words])
    encoded -= encoded.mean(axis=0)
    vectors = np.zeros((len(tokens), encoded.shape[1]), np.float32)
    vectors[words] = _unit(encoded @ np.linalg.eigh(encoded.T @ encoded)[1])
    return vectors


class Meanings(NamedTuple):
    """Words of like meaning share part of their weight. It folds into their own, so it ships free."""

    vectors: NDArray[np.float32]
    in_titles: csr_array
    in_texts: csr_array
    """A row for each feature, and a column for each token in each role that it can play."""

    @classmethod
    def of(cls, featuriser: StyleFeaturiser, of_tokens: NDArray[np.float32], tuning: Tuning) -> "Meanings":
        def roles(table: NgramTable, scales: Sequence[float]) -> csr_array:
            before, token = np.divmod(table.keys, KEY_BASE)
            is_alone, is_paired = before == 0, (before > 0) & (before < OWN_VOICE)
            played = is_alone, is_alone, before == OWN_VOICE, before == QUOTED, is_paired, is_paired
            role, feature = np.nonzero(np.stack(played) * np.array(scales)[:, None])
            players = np.where(role == ROLES - 1, before[feature], token[feature])
            shape = len(table), len(of_tokens) * ROLES
            return csr_array((np.take(scales, role), (feature, players * ROLES + role)), shape, np.float32)

        in_title, *in_text = tuning.vector_scales
        return cls(
            _unit(of_tokens[:, -DIMENSIONS:]),
            roles(featuriser.title_table, [in_title, *[0] * len(in_text)]),
            roles(featuriser.text_table, [0, *in_text]),
        )


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    scaled: NDArray[np.float32] = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return scaled
