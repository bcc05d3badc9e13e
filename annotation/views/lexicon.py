"""The lexicon page and its export."""

import io

from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render

from annotation.formats.messages import one_line
from annotation.formats.writing import WRITERS
from annotation.policies import corpus_for
from annotation.selectors.lexicon import Order, entries, headwords, lexicon_rows
from annotation.views.request import SignedIn

COLUMNS = "normalization", "spelling", "count"


def lexicon(request: SignedIn, slug: str) -> HttpResponse:
    corpus = corpus_for(request.user, slug)
    keys = headwords(corpus, request.GET.get("q", "").strip(), request.GET.get("order", ""))
    page = Paginator(keys, 40).get_page(request.GET.get("page"))
    context = {
        "corpus": corpus,
        "page": page,
        "entries": entries(corpus, list(page)),
        "orders": Order.choices,
    }
    return render(request, "words/lexicon.html", context)


def export_lexicon(request: SignedIn, slug: str, extension: str) -> HttpResponseBase:
    corpus = corpus_for(request.user, slug)
    rows = lexicon_rows(corpus, request.GET.get("q", "").strip())
    out = io.BytesIO()
    if extension == "tsv":
        for row in (COLUMNS, *rows):
            out.write(("\t".join(one_line(str(cell)) for cell in row) + "\n").encode())
    elif extension == "xlsx":
        from annotation.formats.workbook import Sheet, write_sheets

        write_sheets([Sheet("Lexicon", COLUMNS, rows)], out)
    else:
        raise Http404
    out.seek(0)
    return FileResponse(
        out,
        as_attachment=True,
        filename=f"{corpus.slug}-lexicon.{extension}",
        content_type=WRITERS[extension].content_type,
    )
