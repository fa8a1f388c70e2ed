"""Names the well-known outlet that a site's name imitates. Its twin is extension/src/outlets/impostors.ts."""

import re

from snifftest import data

REAL = [site for outlet in data.load("impostors")["outlets"] for site in outlet.split()]


def imitated(site: str) -> str | None:
    if site in REAL or re.search(r"\.(?:com|org|net|[a-z]{2})$", site):
        return None
    return next((real for real in REAL if real.split(".")[0] == site.split(".")[0]), None)
