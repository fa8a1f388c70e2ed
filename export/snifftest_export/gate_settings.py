"""The limits under which an exported model stays silent."""

from collections.abc import Sequence

from snifftest.gate import GateSettings

# Frequent in English and not in its neighbours, which rules out "a", "in", "is", "to", "was", "for" and "on".
ENGLISH_WORDS = """
    the and of that with this from have has had been were are they their there which would could should about
    after said says when what who not but it its his she you your our by be than them these those into more
    because how why out up if or some other only just
    """

MIN_TEXT_WORDS = 50
MIN_TITLE_WORDS = 3


def gate_settings(fields: Sequence[str]) -> GateSettings:
    return GateSettings(
        min_words=MIN_TEXT_WORDS if "text" in fields else MIN_TITLE_WORDS,
        sample_words=300,
        english_words=ENGLISH_WORDS.split(),
        min_english_share=0.08,
        min_words_for_language=30,
        max_name_share=0.6,
    )
