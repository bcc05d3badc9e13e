"""No page cuts its text off, or grows wider than the narrowest window that is supported."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from annotation.models import Corpus
from tests.annotation.crawling import Visitor, build_world
from tests.annotation.routes import ROUTES
from tests.cast import import_text

NO_PAGE = re.compile(r"api-(?!docs)|download|chart|health|export-lexicon|report-")
LONG = "Donaudampfschifffahrtsgesellschaftskapitänsmütze" * 2
LOADING = "#editor:has(#unopened[hidden]) #messages:empty, #lines:empty"

# Text may be hidden behind an ellipsis or a scroll bar, and a concordance line fades out.
MISFITS = """() => [...document.querySelectorAll("body *")].flatMap((node) => {
  const box = node.getBoundingClientRect();
  const style = getComputedStyle(node);
  const exempt = ".visually-hidden, .skip, td.before, td.after, select, input, progress";
  if (!box.width || !node.checkVisibility() || node.closest(exempt)) return [];
  const outside = box.right > document.documentElement.clientWidth + 1 || box.left < -1;
  const framed = ["hidden", "clip"].includes(style.overflowX) || node.matches(".card, button");
  const cut = framed && node.scrollWidth > node.clientWidth + 1 && style.textOverflow === "clip";
  const spills = node.matches("table") && box.right > node.parentNode.getBoundingClientRect().right;
  const name = `${node.localName}: ${node.textContent.trim().slice(0, 40)}`;
  return outside || cut || spills ? [name] : [];
}).slice(0, 2)"""


def test_long_names_and_words_fit_on_every_page(open_as, corpus):
    world = build_world(corpus)
    world.colleague.username, world.colleague.is_superuser = LONG, True
    world.colleague.save()
    import_text(corpus, f"{LONG}\t{LONG}s\ndi\tdie\n", "long.tsv")
    import_text(corpus, f"{LONG} gschpässig", "long.txt")
    corpus.documents.update(name=LONG)
    Corpus.objects.update(name=LONG)
    visitor = Visitor(world, world.colleague)
    page = open_as(world.colleague, viewport={"width": 1024, "height": 700})
    page.route("**/api/corpora/*/jobs/*/", lambda route: route.abort())  # Its end would reload.
    misfits = {}
    for name, route in ROUTES.items():
        if "GET" in route.needs and not NO_PAGE.match(name):
            page.goto(f"{visitor.address(name, route)[0]}?{urlencode(route.send(world)[0])}")
            expect(page.locator(LOADING)).to_have_count(0)
            misfits[name] = page.evaluate(MISFITS)
    assert not any(misfits.values()), "\n".join(f"{k}: {v}" for k, v in misfits.items() if v)
