"""Word vectors from the input layer of a pretrained transformer. They guide training, and are not shipped."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from snifftest.errors import SniffTestError
from snifftest.features.style.featuriser import StyleFeaturiser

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


def word_vectors(featuriser: StyleFeaturiser, encoder: Encoder | None) -> NDArray[np.float32]:
    """A unit vector for each feature that is a lone word, by feature number, and zeros for the marks."""
    if encoder is None:
        return np.zeros((0, 0), np.float32)
    tokens = featuriser.tokeniser.tokens
    numbers = featuriser.text_table.numbers(np.arange(len(tokens), dtype=np.int32))
    words = {
        number: token
        for number, token in zip(numbers, tokens, strict=True)
        if number > 0 and token[0].isalpha()
    }
    encoded = np.array([encoder(word.lower()) for word in words.values()])
    encoded -= encoded.mean(axis=0)
    reduced = encoded @ np.linalg.eigh(encoded.T @ encoded)[1][:, -DIMENSIONS:]
    vectors = np.zeros((numbers.max() + 1, reduced.shape[1]), np.float32)
    vectors[list(words)] = reduced / (np.linalg.norm(reduced, axis=1, keepdims=True) + 1e-9)
    return vectors
