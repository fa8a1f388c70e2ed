"""What a page's own style sheets, its inline styles and the usual classes hide.

Sheets are large and little in them matters, so a rule is read only when the walk meets a class that it names.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from snifftest_server import limits
from snifftest_server.extract import css
from snifftest_server.extract.parse import too_complex
from snifftest_server.extract.rules import LIMITS, PATTERNS

# The last class or id of each selector in a list, outside brackets. Empty for a selector with none.
KEYS = re.compile(r"(?:[^,.#(\[]+|[.#]((?:[\w-]+|\\.)+)|\([^()]*\)|\[[^][]*\]|[^,])+")
SELECTOR = re.compile(r"(?:[^,(]|\([^()]*\)|\()+")
NOT_AT_REST = re.compile(r"::|:(?:before|after|hover|focus|active|empty)")
LAYOUT = re.compile("display|float|margin-right")
SEARCH_COST = 100  # A search of the whole tree or sheet, counted in matches.
BLOCK_DISPLAYS = ("block", "flex", "grid", "list-item", "table")

Source = tuple[int, str, str]
"""The start, the selectors and the declarations of a rule as it is written."""


class Rule(NamedTuple):
    """In this order, the later of two rules wins."""

    specificity: tuple[int, int]
    place: int
    selector: str
    declarations: str


class Styles:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree, self._spent = tree, 0
        self._css = css.for_screen(
            "\n".join(sheet.text() for sheet in tree.tags("style") if _is_in_use(sheet))
        )
        if "var(" in self._css:
            self._css = css.resolve(self._css, self._variables)
        # White text is on white only if nothing, here or in a sheet elsewhere, puts a colour behind it.
        coloured = "link[rel~=stylesheet], [bgcolor], [background], [style*=background]"
        self._on_white = "background" not in self._css and not tree.css_first(coloured)
        self._waiting: defaultdict[str, list[Source]] = defaultdict(list)
        self._hiding_classes: set[str] = set()
        self._suspects: dict[str | None, bool] = {}  # For each class attribute met so far.
        self._by_name: dict[str, list[Rule]] = {}
        self._styles: dict[int, Mapping[str, str]] = {}
        self._hiders: defaultdict[int, list[Rule]] = defaultdict(list)
        for source in self._sources_at(sorted(css.find_suspects(self._css, self._on_white))):
            for key in set(KEYS.findall(source[1])):
                self._waiting[key.replace("\\", "")].append(source)
        self._meet("")

    def hides(self, node: LexborNode, attributes: Mapping[str, str | None]) -> bool:
        """Call it for each element, parents first."""
        if (written := attributes.get("class")) not in self._suspects:
            self._suspects[written] = self._meet_classes(written)
        if "id" in attributes:
            self._meet(attributes["id"] or "")
        is_marked = "hidden" in attributes or "popover" in attributes
        if not (
            is_marked
            or self._suspects[written]
            or node.mem_id in self._hiders
            or (("style" in attributes or "color" in attributes) and self._hides_itself(attributes))
        ):
            return False
        if not node.css_first("p, h1, br") and len(node.text(deep=False).strip()) < LIMITS.shortest_paragraph:
            return True  # The search for a rule that shows it again is worth its time only for running text.
        is_marked |= _read_classes(written)[1]
        return css.is_hiding("display:none;" * is_marked + self._declarations(node), self._on_white)

    def is_block(self, node: LexborNode) -> bool:
        """A floated element, such as a drop cap, stays in its line."""
        style = self._style(node)
        is_item = node.parent is not None and self._style(node.parent)["display"] in ("flex", "grid")
        return is_item or (style["display"] in BLOCK_DISPLAYS and not style["float"])

    def has_gap(self, node: LexborNode) -> bool:
        """Whether a margin parts it from the next word. That of a drop cap does not."""
        return css.pixels(self._style(node)["margin-right"]) >= LIMITS.word_gap and len(node.text()) > 1

    @cached_property
    def _variables(self) -> Mapping[str, set[str]]:
        inline = (node.attributes["style"] or "" for node in self._tree.css("[style*='--']"))
        return css.read_variables(";".join([self._css, *inline]))

    def _hides_itself(self, attributes: Mapping[str, str | None]) -> bool:
        style = self._inline_style(attributes)
        return any(css.find_suspects(f" {style}", self._on_white)) and css.is_hiding(style, self._on_white)

    def _inline_style(self, attributes: Mapping[str, str | None]) -> str:
        style = attributes.get("style") or ""
        if "var(" in style:
            style = css.resolve(style, self._variables)
        return f"color:{attributes['color']};{style}" if "color" in attributes else style

    def _style(self, node: LexborNode) -> Mapping[str, str]:
        if node.mem_id not in self._styles:  # A parent is asked about for each of its children.
            self._styles[node.mem_id] = css.read_style(self._declarations(node, node.tag or ""))
        return self._styles[node.mem_id]

    def _meet_classes(self, written: str | None) -> bool:
        """Whether they may hide an element, wherever it stands."""
        names, is_marked = _read_classes(written)
        for name in self._waiting.keys() & names:
            self._meet(name)
        return is_marked or not self._hiding_classes.isdisjoint(names)

    def _meet(self, name: str) -> None:
        for source in self._waiting.pop(name, ()):
            for rule in _rules(*source) if css.is_hiding(source[2], self._on_white) else ():
                if rule.selector == f".{name}":  # The commonest kind, which needs no search.
                    self._hiding_classes.add(name)
                elif KEYS.findall(rule.selector)[0].replace("\\", "") == name:
                    found = _select(self._tree, rule.selector)
                    self._spend(SEARCH_COST + len(found))
                    for node in found:
                        self._hiders[node.mem_id].append(rule)

    def _spend(self, matches: int) -> None:
        """Rules times elements can grow by the square of a page's size."""
        self._spent += matches
        if self._spent > limits.STYLE_MATCHES:
            raise too_complex("has too many style rules that hide text")

    def _declarations(self, node: LexborNode, *names: str) -> str:
        """Those of the rules that hide or name the element, and its own, the strongest last."""
        attributes = node.attributes
        names += tuple(f".{name}" for name in _read_classes(attributes.get("class"))[0])
        names += (f"#{attributes['id']}",) if "id" in attributes else ()
        named = [rule for name in names for rule in self._naming(name)]
        self._spend(len(named))
        rules = {rule for rule in named if _matches(node, rule.selector)}
        rules.update(self._hiders.get(node.mem_id, ()))
        return ";".join([*(rule.declarations for rule in sorted(rules)), self._inline_style(attributes)])

    def _naming(self, name: str) -> list[Rule]:
        """The rules whose last part has this class, id or tag."""
        if name not in self._by_name:
            self._spend(SEARCH_COST)
            written = name.replace(":", "\\:")
            sources = (
                self._sources_at(self._places_of(written)) if name[0] in ".#" else self._laying_out(name)
            )
            rules = (rule for source in sources for rule in _rules(*source))
            self._by_name[name] = [rule for rule in rules if written in rule.selector.split()[-1]]
        return self._by_name[name]

    def _places_of(self, name: str) -> Iterator[int]:
        place = -1
        while (place := self._css.find(name, place + 1)) >= 0:
            if self._css[place + len(name) : place + len(name) + 2].lstrip()[:1] in "{,.:[#":
                yield place

    def _laying_out(self, tag: str) -> Iterator[Source]:
        """A tag's few letters are in most words, and of its many rules only those on layout are needed."""
        mentions = re.finditer(rf"{re.escape(tag)}(?=\s?[{{,:[])(?<![\w.#-].{{{len(tag)}}})", self._css)
        return (
            source for source in self._sources_at(map(re.Match.start, mentions)) if LAYOUT.search(source[2])
        )

    def _sources_at(self, places: Iterable[int]) -> Iterator[Source]:
        """Each rule that has one of these places in it."""
        end = 0
        for place in places:
            if place >= end:
                start = self._css.rfind("}", end, place) + 1 or end
                end = self._css.find("}", place) % (len(self._css) + 1)
                before, _, declarations = self._css[start:end].rpartition("{")
                yield start, before.rpartition("{")[2].rpartition(";")[2], declarations


def _is_in_use(sheet: LexborNode) -> bool:
    is_for_no_scripts = sheet.parent is not None and sheet.parent.tag == "noscript"
    return css.applies(sheet.attributes.get("media") or "") and not is_for_no_scripts


@lru_cache(maxsize=8192)
def _read_classes(written: str | None) -> tuple[list[str], bool]:
    """The names, and whether they usually hide, as they do in the sheets that are not fetched."""
    classes = (written or "")[: LIMITS.longest_names]
    plain, hiding = classes.lower(), PATTERNS.hiding_class
    # Matching each name rules most out faster than a search.
    return classes.split(), any(map(hiding.match, plain.split())) and bool(hiding.search(plain))


def _rules(start: int, selectors: str, declarations: str) -> Iterator[Rule]:
    for selector in SELECTOR.findall(selectors):
        if (selector := selector.strip()) and not NOT_AT_REST.search(selector):
            yield Rule((selector.count("#"), selector.count(".")), start, selector, declarations)


def _select(tree: LexborHTMLParser, selector: str) -> list[LexborNode]:
    with suppress(SelectolaxError):  # Browsers too skip a selector that they cannot read.
        return tree.css(selector)
    return []


def _matches(node: LexborNode, selector: str) -> bool:
    with suppress(SelectolaxError):
        first = node.css_first(selector)
        return first is not None and first.mem_id == node.mem_id
    return False
