"""From a link to its whole story: through redirects and refreshes, and on to the story's next pages."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from snifftest.page import Page
from snifftest_server import limits
from snifftest_server.fetch import Chain, read_page
from snifftest_server.fetch.guard import host_of
from snifftest_server.page_error import PageError, blaming

TITLE_WORD = re.compile(r"\w{4,}")

Extract = Callable[[bytes, str | None, str], tuple[Page, str | None]]
"""Gives a page and where it leads: to the story's next page if it has `more_pages`, else by a refresh."""


class Visit:
    """An errand whose requests share one guard, one jar of cookies and one allowance of time."""

    def __init__(self, url: str, allowed_hosts: Collection[str], extract: Extract) -> None:
        self._chain = Chain(url, allowed_hosts, read_page)
        self._extract = extract
        self._pages_read: set[str] = set()
        self._story: Page | None = None

    @property
    def url(self) -> str:
        return self._chain.url

    def step(self) -> Page | None:
        if (download := self._chain.step()) is None:
            return None
        with blaming(download.url):
            page, onward = self._extract(download.content, download.charset, download.url)
            if onward and "more_pages" not in page.caveats:
                self._chain.redirect(onward)
                return None
        if self._story and not _continues(self._story, page):
            return self._story
        self._story = _joined(self._story, page) if self._story else page
        self._pages_read.add(download.url)
        if not onward or onward in self._pages_read or len(self._pages_read) == limits.STORY_PAGES:
            return self._story
        self._chain.url, self._chain.redirects = onward, 0
        return None

    def settle(self, error: PageError) -> Page:
        """The pages read so far stand, and say that there are more."""
        if self._story is None:
            raise error
        return self._story


def _continues(story: Page, page: Page) -> bool:
    """What is given for a next page may be another site, another story or the first page again.

    The title decides, since a short last page need not look like an article.
    """
    own, other = (set(TITLE_WORD.findall(each.title.casefold())) for each in (story, page))
    is_same_story = len(own & other) >= min(2, len(own)) if own and other else page.is_article
    return (
        is_same_story and host_of(page.url or "") == host_of(story.url or "") and page.text not in story.text
    )


def _joined(story: Page, page: Page) -> Page:
    known = set(story.text.split("\n"))  # Each page may repeat the story's summary.
    lines = [line for line in page.text.split("\n") if line not in known]
    caveats = [
        *(caveat for caveat in story.caveats if caveat != "more_pages" or page.is_teaser),
        *page.caveats,
    ]
    return replace(story, text="\n".join([story.text, *lines]), caveats=tuple(dict.fromkeys(caveats)))
