"""Routes of review by word, search, consistency, history and guidelines."""

from django.urls import URLPattern, path

from annotation.api import concordance as concordance_api
from annotation.api import word_review as review_api
from annotation.views import (
    concordance,
    consistency,
    guidelines,
    history,
    lexicon,
    rulings,
    word_review,
)

site: list[URLPattern] = []
pages = [
    path("words/", word_review.words, name="words"),
    path("words/next/", word_review.next_word, name="next-word"),
    path("words/review/", word_review.review_word, name="review-word"),
    path("concordance/", concordance.concordance, name="concordance"),
    path("lexicon/", lexicon.lexicon, name="lexicon"),
    path("lexicon.<slug:extension>", lexicon.export_lexicon, name="export-lexicon"),
    path("consistency/", consistency.consistency, name="consistency"),
    path("consistency/dismiss/", consistency.dismiss, name="dismiss"),
    path("consistency/right/", consistency.dismissed, name="dismissed"),
    path("consistency/right/<int:pk>/restore/", consistency.restore, name="restore-finding"),
    path("rulings/", rulings.rulings, name="rulings"),
    path("rulings/<int:pk>/", rulings.ruling, name="ruling"),
    path("rulings/<int:pk>/remove/", rulings.remove_ruling, name="remove-ruling"),
    path("history/", history.history, name="history"),
    path("history/<int:pk>/", history.change, name="change"),
    path("history/<int:pk>/undo/", history.undo, name="undo"),
    path("guidelines/", guidelines.guidelines, name="guidelines"),
    path("guidelines/edit/", guidelines.edit_guidelines, name="edit-guidelines"),
]
api = [
    path("concordance/", concordance_api.search, name="api-concordance"),
    path("review/lines/", review_api.screen, name="api-review-screen"),
    path("review/decisions/", review_api.decide, name="api-review-decide"),
    path("changesets/<int:pk>/undo/", review_api.undo, name="api-undo"),
]
