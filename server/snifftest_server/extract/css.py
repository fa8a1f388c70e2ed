"""Just enough CSS to tell whether declarations hide text, on a wide screen."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import nan

from snifftest_server.extract.rules import LIMITS, PATTERNS

SCREEN_WIDTH = 1_280
PIXELS = {"em": 16, "rem": 16, "pt": 4 / 3, "%": 0.16, "vw": 12.8, "vh": 8}
LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
COMMENT = re.compile(r"/\*.*?(?:\*/|$)", re.S)
GROUP = r"media|container|[\w-]*keyframes"
# Up to its closing brace, or to a group nested in it.
AT_RULE = re.compile(rf"@((?:{GROUP})[^{{@]*+)\{{\s*+(?:(?!@(?:supports|layer|{GROUP}))[^}}]++\}}?\s*+)*+")
DEFINITION = re.compile(r"(--[\w-]{1,80}+):([^;{}]{,60})")  # Cut short, or each use would copy a long value.
# A variable as the whole value of a property that can hide, and its fallback.
USE = re.compile(r"var\((?:(?<=[yehtrp]:var\()|(?<=[yehtrp]: var\())(--[\w-]+)(?:, ?([^()]*))?\)")
OTHER_MEDIUM = re.compile(r"keyframes|container|(?<!not )print(?!.*screen)|speech|dark|portrait")
WIDTH_QUERY = re.compile(r"(m..-width\s*:|width\s*[<>])=?\s*([\w.]{1,12})")
CLEAR = re.compile(r"transparent|\w+\((?:(?:[^,)]*,){3}|[^/)]*/) ?0%?\)|#\w{3}0\b|#\w{6}00")
FLATTENED = re.compile(r"scale.?\(0\)|translate.?\(-?\d{4}|translate.?\(-\d{3}v")
WHITE = re.compile(r"(?<!-)color: ?(?:white|#fff(?:fff)?)\b")
# A declaration that may hide. It starts with the colon and the value, which are quick to search for.
SUSPECT = re.compile(
    r"""
    :(?: (?<=y:) \s* (?: none | hidden | collapse | 0(?!\.[1-9]) | \.0 )  # display, visibility, opacity
       | (?<=[eht]:) (?: (?<=size:) | (?<=font:) | (?<=height:) | (?<=width:) ) \s*
         (?: [0-6] (?![\dr]|\.[5-9]) | \.[0-4] )
       | (?<=[^-]color:) \s* (?: transparent | \w+\([^)]{,40}[,/ ]0%?\) | \#\w{3}0\b | \#\w{6}00 )
       | \s* (?: -\d\d[\der] | rect | inset\( | circle\( | blur\( | opacity\(
         | scale.?\(0\) | translate.?\(-?\d{3} )
       | (?<=left:) \s* \d{3}[\dv] | (?<=\s:)
       | (?<=[rd]:) \s* ([#\w]{3,9}) ; \s* (?: color | background | background-color ) : \s* \1
    )""",
    re.X | re.A,
)


def for_screen(css: str) -> str:
    """Without comments, animations, and rules for print or for other widths."""
    return AT_RULE.sub(lambda rule: rule[0] if applies(rule[1]) else "", COMMENT.sub("", css))


def read_variables(css: str) -> dict[str, set[str]]:
    variables = defaultdict(set)
    for name, value in DEFINITION.findall(css):
        variables[name].add(value.strip())
    return variables


def resolve(css: str, variables: Mapping[str, set[str]]) -> str:
    """Puts in the value of each variable that has only one, whichever element it is read on."""

    def value_of(use: re.Match[str]) -> str:
        values = {*variables.get(use[1], ()), *filter(None, [use[2]])}
        return values.pop() if len(values) == 1 else use[0]

    return USE.sub(value_of, css)


@lru_cache(maxsize=1024)
def applies(query: str) -> bool:
    return not OTHER_MEDIUM.search(query) and all(
        (pixels(width) <= SCREEN_WIDTH) == (test.startswith("min") or ">" in test)
        for test, width in WIDTH_QUERY.findall(query)
    )


def find_suspects(css: str, on_white: bool) -> Iterator[int]:
    """The places of the declarations that are worth a closer look."""
    # ASCII is several times as fast to lower, and keeps its length.
    plain = (css if css.isascii() else css.encode("ascii", "replace").decode()).lower()
    for pattern in (SUSPECT, WHITE) if on_white else (SUSPECT,):
        yield from (match.start() for match in pattern.finditer(plain))


def read_style(declarations: str) -> defaultdict[str, str]:
    pairs = [declaration.partition(":") for declaration in declarations.lower().split(";")]
    pairs.sort(key=lambda pair: "!" in pair[2])
    return defaultdict(str, {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs})


def is_hiding(declarations: str, on_white: bool) -> bool:
    style = read_style(declarations)
    if style["display"] == "none" or style["visibility"] in ("hidden", "collapse"):
        return True
    sides = ("left", "right", "top") if style["position"] in ("absolute", "fixed", "relative") else ()
    is_cut = not {style["overflow"], style["overflow-y"]}.isdisjoint(("hidden", "clip"))
    # Text that fades in as the reader scrolls starts out transparent, and a padding keeps a picture's shape.
    fades_in, is_padded = "transition" in declarations or "animation" in declarations, "%" in declarations
    return bool(
        (pixels(style["opacity"]) < 0.1 and not fades_in)
        or PATTERNS.faded.search(style["filter"])
        or pixels(style["font-size"] or style["font"]) < LIMITS.smallest_font
        or (CLEAR.match(style["color"]) and "background-clip" not in declarations)
        or (style["color"] and style["color"] == (style["background-color"] or style["background"]))
        or (on_white and WHITE.match(f"color:{style['color']}"))
        or (is_cut and any(pixels(style[name]) <= 1 for name in ("max-height", "width", "max-width")))
        or (is_cut and pixels(style["height"]) <= 1 and not (is_padded and "padding-" in declarations))
        or any(pixels(style[name]) <= -LIMITS.far_off for name in ("text-indent", "margin-left", *sides))
        or (sides and pixels(style["left"]) >= 2 * SCREEN_WIDTH)
        or PATTERNS.clipped.match(style["clip"] or style["clip-path"])
        or FLATTENED.match(style["transform"])
        or pixels(style["filter"].removeprefix("blur(")) >= 2
    )


def pixels(value: str) -> float:
    """Not a number for `auto` and the like, so that every comparison with it fails."""
    length = value and LENGTH.match(value)
    return float(length[1]) * PIXELS.get(length[2], 1) if length else nan
