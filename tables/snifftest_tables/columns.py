"""Decides which column plays which role: the title, the text, the link, the label."""

import re
from collections.abc import Iterable, Mapping, Sequence

from snifftest.errors import SniffTestError

Roles = Mapping[str, Sequence[str]]
"""For each role, its header names from the most likely down. Names joined by | are equally likely."""

ARTICLE_ROLES: Roles = {
    "title": ("title", "headline", "article title|news title|heading"),
    "text": ("text|body|content", "article text|article body|body text|full text|main text", "article|story"),
    "url": ("url", "link", "article url|news url|urls|links"),
}


def plain(label: object) -> str:
    """A header without its case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", str(label)).casefold()


def listed(header: Sequence[str]) -> str:
    return ", ".join(repr(label[:40]) for label in header[:20])


def unique_names(header: Sequence[str]) -> list[str]:
    """The header as dictionary keys: a blank or repeated label gets its position."""
    names: dict[str, None] = {}
    labels = set(header)
    for position, label in enumerate(header, 1):
        name = label
        while not name or name in names or (name != label and name in labels):
            name = f"{name or 'column'}_{position}"
        names[name] = None
    return list(names)


class ColumnFinder:
    def __init__(self, roles: Roles, named: Mapping[str, str], needs: Sequence[str]) -> None:
        self.named = named
        self.needs = needs
        self.ranks = {
            role: [{plain(name) for name in rank.split("|")} for rank in ranks]
            for role, ranks in roles.items()
        } | {role: [{plain(name)}] for role, name in named.items()}

    def roles_in(self, labels: Iterable[object]) -> set[str]:
        spellings = {plain(label) for label in labels if label}
        return {role for role, ranks in self.ranks.items() if any(rank & spellings for rank in ranks)}

    def find(self, header: Sequence[str]) -> dict[str, str]:
        """Maps each role that the header has to the name of its column."""
        spellings = dict(zip(unique_names(header), map(plain, header), strict=True))
        claimed = {plain(name) for name in self.named.values()}
        columns = {role: name for role, name in self.named.items() if name in spellings}
        for role, ranks in self.ranks.items():
            for rank in ranks:
                if role in columns:
                    break
                wanted = rank if role in self.named else rank - claimed
                matches = [name for name, spelling in spellings.items() if spelling in wanted]
                if len(matches) > 1:
                    choices = " or ".join(map(repr, matches))
                    message = f"The {role} could be in {choices}. Choose with --{role}-column."
                    raise SniffTestError("ambiguous_column", message)
                if matches:
                    columns[role] = matches[0]
        return columns

    def check(self, columns: Mapping[str, str], header: Sequence[str]) -> None:
        found = listed(header)
        for role, name in self.named.items():
            if role not in columns:
                raise SniffTestError("missing_column", f"No column is named {name!r}. Found {found}.")
        if not any(role in columns for role in self.needs):
            options = " or ".join(f"--{role}-column" for role in self.needs)
            raise SniffTestError(
                "missing_column",
                f"It has no {' or '.join(self.needs)} column. Found {found}. Name one with {options}.",
            )
