"""The report on a dataset. Its modules take a frame with one row an article."""
