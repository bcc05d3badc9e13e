"""A corpus's guidelines as HTML."""

import functools
import hashlib

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from annotation.models import Corpus

# This preset escapes raw HTML and has tables. An image would call on another host.
_MARKDOWN = MarkdownIt("js-default").disable("image")


def guidelines_html(corpus: Corpus) -> SafeString:
    return render_markdown(corpus.guidelines)


@functools.lru_cache(maxsize=16)
def render_markdown(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        # The Content-Security-Policy forbids the style attribute that aligns a table's column.
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    return mark_safe(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def fingerprint(text: str) -> str:
    """Names the text that an edit started from."""
    return hashlib.sha256(text.encode()).hexdigest()
