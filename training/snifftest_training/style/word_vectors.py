"""Word vectors from the input layer of a pretrained transformer. They guide training."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest.features.style.bags import StyleFeaturiser

Encoder = Callable[[str], NDArray[np.float32]]

DIMENSIONS = 256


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


def feature_vectors(featuriser: StyleFeaturiser, of_tokens: NDArray[np.float32]) -> NDArray[np.float32]:
    """For the features that are lone tokens, which come first."""
    keys = featuriser.text_table.keys
    return _unit(of_tokens[keys[keys < len(of_tokens)], -DIMENSIONS:])


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    scaled: NDArray[np.float32] = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
    return scaled
