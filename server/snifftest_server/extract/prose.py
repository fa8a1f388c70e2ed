"""How much text, and how much of it prose, lies under each element."""

from lxml.html import HtmlElement

BLOCKS = {
    *("html", "body", "main", "article", "section", "aside", "header", "footer", "nav", "dialog", "form"),
    *("div", "center", "p", "pre", "blockquote", "figure", "figcaption", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "th", "td"),
}
SHORTEST_PARAGRAPH = 50
# A link around more than this is an unclosed tag, not a teaser.
LONGEST_LINK = 1_000


class Measure:
    """Counts characters. Prose is text outside links, in blocks that hold a sentence or more of it."""

    def __init__(self, root: HtmlElement) -> None:
        elements = list(root.iter())
        self.text = text = dict.fromkeys(elements, 0)
        self.prose = prose = text.copy()
        inline = text.copy()
        for element in reversed(elements):  # Children before their parents.
            own = len(words.strip()) if (words := element.text) else 0
            text[element] += own
            run = inline[element] + own
            if (tag := element.tag) in BLOCKS:
                prose[element] += run if run >= SHORTEST_PARAGRAPH else 0
                run = 0
            elif tag == "a" and text[element] < LONGEST_LINK:
                prose[element] = run = 0
            if element is not root and (parent := element.getparent()) is not None:
                after = len(words.strip()) if (words := element.tail) else 0
                inline[parent] += run + after
                text[parent] += text[element] + after
                prose[parent] += prose[element]
        # Kept so that they are freed last, and from the end. In the page's order lxml would search each
        # removed branch again for every element in it.
        self._elements = elements

    def run(self, element: HtmlElement) -> int:
        """The prose of the element's own text and paragraphs, leaving out that of other boxes inside it."""
        return self.prose[element] - sum(self.prose[child] for child in element if child.tag != "p")

    def remove(self, element: HtmlElement) -> None:
        """Takes the element out of the tree and out of the counts."""
        text, prose = self.text[element], self.prose[element]
        for ancestor in element.iterancestors():
            prose = min(prose, self.prose[ancestor])  # A link on the way up has already discounted it.
            self.text[ancestor] -= text
            self.prose[ancestor] -= prose
        if element.getparent() is not None:
            element.drop_tree()
