"""How text is cut into pieces. It goes into vocabulary.json, so each pattern must suit JavaScript too."""

import unicodedata
from typing import Any

from snifftest import data
from snifftest.features.style.tokens import NAME, RARE_WORD, SHOUT

NUMBER, DAY = "<number>", "<day>"

_TYPOGRAPHY = {"‘’‚‛′ʼ´‹›": "'", "“”„‟″«": '"', "»": '"', "‐‑‒–−": "-", "—―": "--", "•·": "|", "£€¥": "$"}
_LETTERS = {"ß": "ss", "æ": "ae", "Æ": "Ae", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "ı": "i"}
_DECOMPOSED = (
    range(0xC0, 0x250),
    range(0x1E00, 0x1F00),
    range(0xFB00, 0xFB07),
    range(0xFF01, 0xFF5F),
    [0x2026],
)

_ABBREVIATION = (
    r"(?:Mrs?|Ms|Dr|Prof|Sens?|Reps?|Gov|Gen|Lt|Col|Sgt|Capt|Rev|St|Jr|Sr|Inc|Corp|Co|Ltd"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|[A-HJ-Z])\."
)

# The first rule that matches wins, and None keeps the piece as typed. What no rule matches is dropped.
RULES = [
    (r"(?:https?://|www\.|[\w.]+\.(?:com|org|net|gov|edu|co|ly)\b)(?:[\w./?=&%#~-]*\w)?", "<link>"),
    (r"[\w.]*@\w+(?:\.\w+)*|#[A-Za-z]\w*", "<handle>"),
    (r"\d+(?:[.,:/]\d+)*[A-Za-z]*|[ap]\.m\.", NUMBER),
    (rf"(?:[A-Za-z]\.){{2,}}|{_ABBREVIATION}", NAME),
    (r"[A-Za-z]+(?:'(?![sS]\b)[A-Za-z]+)*", None),
    (r"(?<=[\w.])'[sS]\b", "'s"),
    (r"""(?<![^(\[:-])["'`]+(?=[\w\[(.$#@])""", "<open>"),
    (r"""["'`]+""", "<close>"),
    (r"\.{2,}", "..."),
    (r"-+", "-"),
    (r"[.,!?:;$%&()]", None),
]
# The quotation marks come first, where the featuriser looks for them.
MARKS = [
    "<open>",
    "<close>",
    NAME,
    RARE_WORD,
    SHOUT,
    NUMBER,
    DAY,
    "<link>",
    "<handle>",
    "'s",
    "...",
    *".,!?:;$%&()-",
]

# Three words or more, a separator, then six words at most.
OUTLET_SUFFIX = r'^((?:[^ ]+ ){2}.+?)(?: (?:-|~|/|::|>>|") | ?(?:--|\|) ?)(?:[^ ]+ ){0,5}[^ ]+ ?$'

SENTENCE_END = rf"""^(?!.*\b(?:{_ABBREVIATION}|[a-z]\.[a-z]\.|vs?\.)$).*[.!?]["')\]]*$"""

# Marks a lower-cased sentence as part of the site rather than the story.
FURNITURE = "|".join(
    [
        r"subscri(?:be|ption)|newsletter|\bsign (?:up|in)\b|\blog ?in\b|your (?:inbox|e-?mail|browser)",
        r"\bfollow (?:us|me|@|[a-z ]{2,30} on (?:twitter|facebook|instagram|x)\b)|\blike us on\b|\bclick",
        r"\btap here|\bshare (?:this|on|it|via)\b|please (?:share|donate|support|consider|enable|disable)",
        r"\bdonate (?:now|today|here)|\bsupport (?:our|us|independent)\b",
        r"our (?:journalism|readers|app|website)|rights reserved|copyright|\bcookies\b|privacy policy",
        r"terms of (?:use|service)|advertisement|getty|shutterstock",
        r"\b(?:photo|photograph|image|picture|illustration)s?(?: by| via| credit| source|:|/)",
        r"\b(?:ap|file|afp) photo|\b(?:read|see|learn) (?:more|also|next)\b|continue reading",
        r"continue[sd] below|contributed (?:to this|reporting)|contributed\.$|(?:reporting|editing) by",
        r"be (?:reached|contacted) at|originally (?:published|appeared|posted)|(?:appeared|published) first",
        r"first (?:appeared|published)|republished|reprinted",
        r"this (?:story|article|post) (?:has been|was|will be)|\bcomments? (?:below|section)",
        r"^(?:related|sources?|posted|updated|published|tags|credit|editor's note)\b.{0,12}:",
        r"\bis an? [a-z -]{0,30}"
        r"(?:writer|reporter|editor|correspondent|columnist|contributor) (?:at|for|with)\b",
        r"https?://|www\.|pic\.twitter|\w@\w",
        r"\bthis article\b|thanks for reading|medical advice",
    ]
)

CONSTANTS: dict[str, Any] = data.load("format_1_constants") | {
    "case_blind": True,
    "shout_reach": 8,  # Words in capitals within this many tokens of each other are one shout.
    "stops": [".", "!", "?"],
    "closers": ["<close>", ")"],
    "trailing_marks": [".", "!", "?", "<close>", ")", ","],
    "chunk_tokens": 16,
    "sentence_chunks": 4,
    "min_warning_weight": 20,  # Of a sentence's own words, however heated the article around it.
    "max_sign_words": 4,
    "min_share_of_best_word": 0.5,
}


def spelling() -> dict[str, Any]:
    letters = (chr(code) for block in _DECOMPOSED for code in block)
    plain = {
        letter: unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() for letter in letters
    }
    fold = {
        **{letter: base for letter, base in plain.items() if base},
        **{mark: base for marks, base in _TYPOGRAPHY.items() for mark in marks},
        **_LETTERS,
    }
    return {
        "fold": fold,
        "rules": RULES,
        "outlet_suffix": OUTLET_SUFFIX,
        "sentence_end": SENTENCE_END,
        "furniture": FURNITURE,
    }
