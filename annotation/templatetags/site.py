"""Template filters that every page may use."""

from django import template

from annotation.models import Corpus, Role
from annotation.policies import Visitor, role_in

register = template.Library()


@register.filter
def manages(person: Visitor, corpus: Corpus) -> bool:
    return role_in(person, corpus) == Role.MANAGER


@register.filter
def curates(person: Visitor, corpus: Corpus) -> bool:
    return (role_in(person, corpus) or 0) >= Role.CURATOR


@register.filter
def percent(share: float, digits: int = 0) -> str:
    """0.5 as "50 %"."""
    return f"{share * 100:.{digits}f}\u202f%"
