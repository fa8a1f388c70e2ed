"""Reports that are one HTML file each and need no network: on a run, on several runs, on a dataset."""
