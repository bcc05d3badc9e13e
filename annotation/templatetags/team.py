"""Template filters for questions, answers and quality figures."""

from django import template
from django.contrib.auth.models import User

from annotation.models import Comment, Corpus
from annotation.selectors.curation import answers_for

register = template.Library()


@register.filter
def unread_answers(person: User, corpus: Corpus) -> int:
    return answers_for(corpus, person).filter(read=None).count()


@register.filter
def around_token(comment: Comment) -> tuple[str, str, str]:
    """The message's text before, of and after the token that the comment is about."""
    text, spans = comment.message.text, comment.message.spans
    if comment.token is None or comment.token >= len(spans):
        return text, "", ""
    start, end = spans[comment.token]
    return text[:start], text[start:end], text[end:]


@register.filter
def points(difference: float) -> str:
    """0.012 as "+1.2"."""
    return f"{difference * 100:+.1f}".replace("-", "−")
