"""Fetches pages, extracts articles and serves verdicts."""
