"""What a page's own style sheets and inline styles hide, on a wide screen.

Sheets are large and little in them matters, so a rule is read only when the walk meets a class that it names.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from snifftest_server.extract.rules import LIMITS, PATTERNS

SCREEN_WIDTH = 1_280
PIXELS = {"em": 16, "rem": 16, "pt": 4 / 3, "%": 0.16, "vw": 12.8, "vh": 8}
LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.S)
AT_RULE = re.compile(r"@((?:media|container|[\w-]*keyframes)[^{@]*+)\{(?:[^{}]*+\{[^{}]*+\})*+\s*\}")
OTHER_MEDIUM = re.compile(r"keyframes|container|(?<!not )print(?!.*screen)|speech|dark|portrait")
WIDTH_QUERY = re.compile(r"(m..-width\s*:|width\s*[<>])=?\s*([\w.]+)")
# A declaration that may help to hide. It starts with the colon, which is quick to search for.
SUSPECT = re.compile(
    r":(?=\s*[-\dnhctrisb.#w])(?:(?<=display:)\s*none|(?<=visibility:)\s*[hc]|(?<=opacity:)\s*(?:0?\.0|0(?!\.))"
    r"|(?<=font-size:)\s*(?:[0-4](?:\.\d+)?p|0(?!\.)|0?\.[0-2])|(?<=font:)\s*[0-4](?:p|/)"
    r"|(?:(?<=height:)|(?<=width:))\s*(?:0(?!\.)|1px)"
    r"|(?<=color:)(?<!-color:)\s*(?:transparent|white|#fff|rgba\([^)]*[, ]0\))|(?<=clip:)\s*rect|(?<=clip-path:)\s*(?:inset|circle)"
    r"|(?<=filter:)\s*blur"
    r"|(?<=transform:)\s*(?:scale.?\(0\)|translate.?\(-?\d{3})|\s*-(?:\d{3}|\d\d+r?em)|(?<=left:)\s*(?:\d{4}|\d{3}v))"
)
NAME = re.compile(r"[.#](?:[\w-]|\\.)+")
ARGUMENTS = re.compile(r"\([^()]*\)|\[[^][]*\]")
SELECTOR = re.compile(r"(?:[^,(]|\([^)]*\))+")
NOT_AT_REST = re.compile(r"::|:(?:before|after|hover|focus|active|empty)")
WHITE = ("white", "#fff", "#ffffff")
CLEAR = re.compile(r"transparent|rgba\(.*[, ]0\)")
CLIPPED = re.compile(r"rect\((?:[01](?:px)?[, ]*){4}\)|inset\((?:50|100)%|circle\(0")
FLATTENED = re.compile(r"scale.?\(0\)|translate.?\(-?\d{4}|translate.?\(-\d{3}v")

Style = dict[str, str]


class Rule(NamedTuple):
    """In this order, the later of two rules wins."""

    specificity: tuple[int, int]
    place: int
    selector: str
    declarations: str


class Styles:
    def __init__(self, tree: LexborHTMLParser) -> None:
        sheets = [
            sheet.text()
            for sheet in tree.tags("style")
            if _applies(sheet.attributes.get("media") or "")
            and sheet.parent
            and sheet.parent.tag != "noscript"
        ]
        css = COMMENT.sub("", "\n".join(sheets))
        self._css = AT_RULE.sub(lambda rule: rule[0] if _applies(rule[1]) else "", css)
        self._tree = tree
        # White text is on white only if no sheet, here or elsewhere, can have put a colour behind it.
        self._may_be_white = "background" not in self._css and not tree.css_first("link[rel~=stylesheet]")
        self._waiting: defaultdict[str, list[Rule]] = defaultdict(list)
        self._by_name: dict[str, list[Rule]] = {}
        self._hides_by_class: dict[str, bool] = {}
        self._suspects: defaultdict[int, list[Rule]] = defaultdict(list)
        for rule in self._rules_at(match.start() for match in _suspects_in(self._css)):
            names = NAME.findall(ARGUMENTS.sub("", rule.selector))
            self._waiting[names[-1].replace("\\", "") if names else ""].append(rule)
        self._meet("")

    def hides(self, node: LexborNode, attributes: Mapping[str, str | None]) -> bool:
        """Call it for each element, parents first."""
        is_marked = "hidden" in attributes
        if classes := attributes.get("class"):
            if (by_class := self._hides_by_class.get(classes)) is None:
                by_class = self._hides_by_class[classes] = self._meet_classes(classes)
            is_marked |= by_class
        if "id" in attributes:
            self._meet(f"#{attributes['id']}")
        inline = attributes.get("style")
        if is_marked or node.mem_id in self._suspects or (inline and any(_suspects_in(inline))):
            # The usual classes are mostly defined in sheets that are not fetched.
            style = {"display": "none" if is_marked else ""} | self._style(node)
            return _is_hiding(style) or (style.get("color") in WHITE and self._is_on_white(node))
        return False

    def is_block(self, node: LexborNode) -> bool:
        """A floated element, such as a drop cap, stays in its line."""
        style = self._style(node, node.tag or "")
        return (
            style.get("display") in ("block", "flex", "grid", "list-item", "table") and "float" not in style
        )

    def _is_on_white(self, node: LexborNode | None) -> bool:
        while node and self._may_be_white:
            if "bgcolor" in node.attributes or "background" in str(node.attributes):
                return False
            node = node.parent if node.tag != "html" else None
        return self._may_be_white

    def _meet_classes(self, classes: str) -> bool:
        if self._waiting:
            for name in classes.split():
                self._meet(f".{name}")
        return bool(PATTERNS.hiding_class.search(classes[: LIMITS.longest_names].lower()))

    def _meet(self, name: str) -> None:
        for rule in self._waiting.pop(name, ()):
            with suppress(SelectolaxError):  # Browsers too skip a selector that they cannot read.
                for node in self._tree.css(rule.selector):
                    self._suspects[node.mem_id].append(rule)

    def _style(self, node: LexborNode, *names: str) -> Style:
        attributes = node.attributes
        names += tuple(f".{name}" for name in (attributes.get("class") or "").split())
        names += (f"#{attributes['id']}",) if "id" in attributes else ()
        rules = {rule for name in names for rule in self._naming(name) if _matches(node, rule.selector)}
        rules.update(self._suspects.get(node.mem_id, ()))
        source = ";".join([*(rule.declarations for rule in sorted(rules)), attributes.get("style") or ""])
        pairs = [declaration.partition(":") for declaration in source.lower().split(";")]
        pairs.sort(key=lambda pair: "!" in pair[2])
        return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs}

    def _naming(self, name: str) -> list[Rule]:
        """The rules whose last part has this class or id."""
        if name not in self._by_name:
            written = name.replace(":", "\\:")
            rules = self._rules_at(_places(self._css, written))
            self._by_name[name] = [rule for rule in rules if written in rule.selector.split()[-1]]
        return self._by_name[name]

    def _rules_at(self, places: Iterator[int]) -> Iterator[Rule]:
        end = 0
        for place in places:
            if place < end:
                continue
            start = self._css.rfind("}", end, place) + 1
            end = self._css.find("}", place) % (len(self._css) + 1)
            before, _, declarations = self._css[start:end].rpartition("{")
            for selector in SELECTOR.findall(before.rpartition("{")[2].rpartition(";")[2]):
                if (selector := selector.strip()) and not NOT_AT_REST.search(selector):
                    yield Rule((selector.count("#"), selector.count(".")), start, selector, declarations)


def _suspects_in(css: str) -> Iterator[re.Match[str]]:
    return SUSPECT.finditer(css.lower().replace(" :", ": "))


def _places(css: str, name: str) -> Iterator[int]:
    place = -1
    while (place := css.find(name, place + 1)) >= 0:
        if css[place + len(name) : place + len(name) + 1] in "{,.:[# \n":
            yield place


def _matches(node: LexborNode, selector: str) -> bool:
    with suppress(SelectolaxError):
        first = node.css_first(selector)
        return first is not None and first.mem_id == node.mem_id
    return False


def _applies(query: str) -> bool:
    return not OTHER_MEDIUM.search(query) and all(
        (_pixels(width) <= SCREEN_WIDTH) == (test.startswith("min") or ">" in test)
        for test, width in WIDTH_QUERY.findall(query)
    )


def _pixels(value: str) -> float:
    """Not a number for `auto` and the like, so that every comparison with it fails."""
    length = LENGTH.match(value)
    return float(length[1]) * PIXELS.get(length[2], 1) if length else float("nan")


def _is_hiding(declared: Style) -> bool:
    style = defaultdict(str, declared)
    is_placed = style["position"] in ("absolute", "fixed", "relative")
    shifts = ("text-indent", "margin-left", *(("left", "right", "top") if is_placed else ()))
    is_cut = any(style[name] in ("hidden", "clip") for name in ("overflow", "overflow-y"))
    # Text that fades in as the reader scrolls starts out transparent.
    fades_in = any(name.startswith(("transition", "animation")) for name in declared)
    return bool(
        style["display"] == "none"
        or style["visibility"] in ("hidden", "collapse")
        or (_pixels(style["opacity"]) < 0.1 and not fades_in)
        or _pixels(style["font-size"] or style["font"]) < LIMITS.smallest_font
        or (CLEAR.fullmatch(style["color"]) and "background-clip" not in str(declared))
        or (
            is_cut
            and any(_pixels(style[name]) <= 1 for name in ("height", "max-height", "width", "max-width"))
        )
        or any(_pixels(style[name]) <= -LIMITS.far_off for name in shifts)
        or (is_placed and _pixels(style["left"]) >= 2 * SCREEN_WIDTH)
        or CLIPPED.match(style["clip"] or style["clip-path"])
        or FLATTENED.match(style["transform"])
        or _pixels(style["filter"].removeprefix("blur(")) >= 2
    )
