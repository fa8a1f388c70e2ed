"""The shipped model's features: which common words and word pairs a headline and a body use."""

from snifftest.features.style.featuriser import StyleFeaturiser as load

__all__ = ["load"]
