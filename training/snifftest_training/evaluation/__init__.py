"""Measures an exported model on labelled articles."""
