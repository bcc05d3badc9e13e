"""Charts for any page: pass a `Chart` to the template `parts/chart.html`.

The picture has a route of its own, whose address carries the signed numbers. So a page never
waits for the plotting library, and a browser fetches each picture once.
"""

import functools
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from django.contrib.staticfiles import finders
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control

SCHEMES = ("light", "dark")
_SALT = "chart"


@dataclass(frozen=True)
class Chart:
    """Up to about 200 points. No corpus text belongs in it, since addresses get logged.

    `x` holds numbers, or labels that are spaced evenly. Each series has a value, or None, per
    `x`. The series named in `guides` are drawn dashed, as references. `ring` marks the first
    series at that index.
    """

    title: str
    x_label: str
    y_label: str
    x: Sequence[float] | Sequence[str]
    series: Mapping[str, Sequence[float | None]]
    kind: Literal["line", "bar"] = "line"
    guides: Sequence[str] = ()
    ring: int | None = None
    digits: int = 1

    @property
    def rows(self) -> list[tuple[Any, ...]]:
        return list(zip(self.x, *self.series.values(), strict=True))

    @functools.cached_property
    def urls(self) -> dict[str, str]:
        signed = signing.Signer(salt=_SALT).sign_object(_rounded(asdict(self)), compress=True)
        return {scheme: reverse("chart", args=[scheme, signed]) for scheme in SCHEMES}


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_rounded, value)]
    return round(value, 3) if isinstance(value, float) else value


@cache_control(private=True, max_age=24 * 3600)
def picture(request: HttpRequest, scheme: str, signed: str) -> HttpResponse:
    if scheme not in SCHEMES:
        raise Http404
    try:
        return HttpResponse(_picture(scheme, signed), content_type="image/svg+xml")
    except signing.BadSignature:
        raise Http404 from None


@functools.lru_cache(maxsize=128)
def _picture(scheme: str, signed: str) -> str:
    from annotation.views.plotting import draw

    chart = Chart(**signing.Signer(salt=_SALT).unsign_object(signed))
    return draw(chart, palette(Path(str(finders.find("css/theme.css"))), scheme))


def palette(theme: Path, scheme: str) -> dict[str, str]:
    """The style sheet's colours by variable name; a picture cannot inherit them from its page."""
    found = re.findall(r"--([\w-]+): light-dark\((#\w+), (#\w+)\)", theme.read_text("utf-8"))
    return {name: colours[SCHEMES.index(scheme)] for name, *colours in found}
