"""Tells how a news article reads."""
