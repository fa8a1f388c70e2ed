"""Made-up pages."""

from html import escape
from pathlib import Path

ARTICLES = Path(__file__).parent.parent / "articles"


def article(name="reliable"):
    title, *paragraphs = filter(None, (ARTICLES / f"{name}.txt").read_text("utf-8").splitlines())
    return title, paragraphs


TITLE, PARAGRAPHS = article()
TEXT = "\n".join(PARAGRAPHS)
MENU = "<nav><a href='/'>Home</a> <a href='/world'>World</a> <a href='/sport'>Sport</a></nav>"


def tagged(texts, pattern="<p>{}</p>"):
    return "\n".join(pattern.format(escape(text)) for text in texts)


def page(body, head=""):
    return f"<!doctype html>\n<html><head>{head}</head><body>{body}</body></html>"


def news_page(story=None, around="", head="", title=TITLE):
    story = tagged(PARAGRAPHS) if story is None else story
    return page(
        f"{MENU}<main><h1>{title}</h1><div>{story}</div>{around}</main><footer>© The Harbour Post</footer>",
        f"<title>{title} | The Harbour Post</title>{head}",
    )


def cards(count):
    return "".join(
        f"<div class='x1'><h3><a href='/{n}'>Ferry timetable changes for the {n}th time this year</a></h3>"
        f"<p>Passengers on route {n} will have to leave earlier from next month, and the last boat home "
        "will sail before the theatres close.</p></div>"
        for n in range(count)
    )


BOT_WALL = page(
    "<h1>news.example</h1><p>Verifying you are human. This may take a few seconds.</p>"
    "<p>news.example needs to review the security of your connection before proceeding.</p>",
    "<title>Just a moment...</title>",
)
CONSENT_NOTICE = (
    tagged(
        [
            "We value your privacy",
            "We and our partners use cookies to store and read information on your device, to see how the "
            "site is used, and to choose the advertising that you see here and on other sites.",
            "With your consent, we may also use your precise location and the traits of your device. You can "
            "agree to all of this, or open the settings to choose for each of our partners.",
            "Some partners rely on their legitimate interest and do not ask you. You can object to that, or "
            "change your mind at any time, from the privacy link at the foot of each of our pages.",
        ]
    )
    + "<button>Accept all</button><button>Reject all</button>"
)
