"""Turns a training run into a model folder."""
