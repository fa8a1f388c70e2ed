"""Times Sniff Test beside its peers. Run `python -m benchmarks`."""
