"""Corpora, recipes, fitting, evaluation and reports."""
