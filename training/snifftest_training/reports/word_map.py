"""Projects word embeddings on their three main axes. templates/word_map.js draws them."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.decomposition import PCA

AXES = 3
MOST_WORDS = 50_000


def project(embeddings: Path) -> dict[str, Any] | None:
    """None where there is no spread to draw."""
    with np.load(embeddings) as saved:
        words, vectors = (
            saved["words"][:MOST_WORDS],
            np.nan_to_num(saved["vectors"][:MOST_WORDS].astype(float)),
        )
    if len(words) < 2 or not np.ptp(vectors, axis=0).any():
        return None
    pca = PCA(min(AXES, *vectors.shape), random_state=0)
    points = pca.fit_transform(vectors)
    missing = AXES - points.shape[1]
    points = np.pad(points / np.abs(points).max(), [(0, 0), (0, missing)])
    return {
        "words": words.tolist(),
        "axes": points.T.round(4).tolist(),
        "variance": np.pad(pca.explained_variance_ratio_, (0, missing)).tolist(),
        "dimensions": vectors.shape[1],
    }
