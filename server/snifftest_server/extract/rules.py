"""page_rules.json, ready for use. The extension's reader has the same rules."""

import re
from types import SimpleNamespace

from snifftest import data

RULES = data.load("page_rules")
TAGS = SimpleNamespace(**{name: frozenset(tags.split()) for name, tags in RULES["tags"].items()})
LIMITS = SimpleNamespace(**RULES["limits"])
# They are matched against lower-case text.
PATTERNS = SimpleNamespace(**{name: re.compile(pattern) for name, pattern in RULES["patterns"].items()})
