"""What the search examples share: their documents, and a result as HTML."""

import html
from collections.abc import Iterable

import madkhal

DOCUMENTS = [
    "وذهب الطلاب إلى مدارسهم في الصباح.",
    "افتتحت الوزارة مدرسة جديدة للبنات.",
    "ارتفعت أسعار النفط في الأسواق العالمية.",
    "زار عبدالله الجامعات الجديدة في أميركا، ثم درس في مدرستها.",
]
DEFAULT_QUERY = "المدارس الجديدة"


def format_html(text: str, query: str) -> str:
    """Return `text` as HTML, with the words of `query` marked."""
    fragments = []
    position = 0
    for start, end in madkhal.highlight(text, query, stop_words=True):
        fragments += [html.escape(text[position:start]), "<mark>", html.escape(text[start:end]), "</mark>"]
        position = end
    return "".join(fragments) + html.escape(text[position:])


def print_results(title: str, texts: Iterable[str], query: str) -> None:
    print(f"{title}:")
    for text in texts:
        print(format_html(text, query))
