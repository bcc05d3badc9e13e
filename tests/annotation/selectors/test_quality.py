import io
import uuid

import pytest
from pytest import approx

from annotation.errors import Refusal
from annotation.models import Capacity, Forecast, Job, State, StoredUnit, Suggestion
from annotation.selectors.audits import interval
from annotation.selectors.exports import Selection
from annotation.selectors.quality import count_figures, quality_statement
from annotation.services import passages, quality, saving
from annotation.services.assignments import renew, withdraw
from annotation.services.exporting import write_export
from annotation.services.retraining import retrain
from tests.cast import annotate, import_text, run_jobs


@pytest.fixture
def double(corpus):
    messages = import_text(corpus, "i gseh di\ndi da")
    corpus.passages.update(annotators=2)
    return messages


def test_agreement_rests_on_first_finished_revisions(corpus, double, annotator, colleague):
    annotate(annotator, double[0], "x", "x", "x", state=State.DRAFT)
    annotate(annotator, double[0], "ich", "sehe", "dich")
    annotate(colleague, double[0], "ich", "sehe", "die")
    annotate(colleague, double[0], "ich", "sehe", "dich")
    annotate(annotator, double[1], "die", "da")
    figures = count_figures(corpus)
    assert figures["agreement"]["all"]["tokens"]["observed"] == 2 / 3
    assert figures["agreement"].keys() == {"all", "assisted"}
    assert [name for name, _ in figures["pairs"]] == ["annotator and colleague"]
    assert (figures["double"], figures["basis"]) == (1, {"agreed": 1})
    assert "66.7\u00a0% (Scott's π = 0.538, n = 3) over all tokens" in quality_statement(corpus)


def test_answers_that_were_not_independent_do_not_count(
    corpus, double, annotator, colleague, curator
):
    annotate(annotator, double[0], "ich", "sehe", "dich")
    annotate(curator, double[0], "ich", "sehe", "dich", capacity=Capacity.CURATOR)
    annotate(colleague, double[0], "ich", "sehe", "dich")
    withdraw(double[1].passage, curator)
    annotate(annotator, double[1], "die", "da")
    annotate(curator, double[1], "die", "da")
    assert count_figures(corpus)["agreement"] == {}


def test_the_page_lists_the_most_frequent_disagreement_first(
    client, corpus, double, annotator, colleague, manager
):
    for who, di, gseh in (annotator, "dich", "sehe"), (colleague, "die", "seh"):
        annotate(who, double[0], "ich", gseh, di)
        annotate(who, double[1], di, "da")
    client.force_login(manager)
    assert client.get("/c/chats/team/quality/").context["job"].active
    run_jobs()
    context = client.get("/c/chats/team/quality/").context
    assert context["job"] is None
    assert "2 messages not yet settled" in quality_statement(corpus)
    rows = [(row.source, row.readings, row.count) for row in context["disagreements"]]
    assert rows == [("di", [["dich"], ["die"]], 2), ("gseh", [["seh"], ["sehe"]], 1)]


def test_the_statement_says_what_was_not_measured_and_is_in_the_tei_header(corpus):
    assert quality_statement(corpus) == "The corpus has no gold yet."
    import_text(corpus, "i\tich\ngseh\tsehe\n", "gold.tsv")
    text = quality_statement(corpus)
    for part in (
        "1 message with 2 tokens in 2 alignment units.",
        "100.0\u00a0% were imported from files and not checked here",
        "agreement was not measured",
        "Anchoring on suggestions was not measured",
        "residual error is unknown",
    ):
        assert part in text
    write_export(corpus, "tei", Selection(), out := io.BytesIO(), print)
    assert text in out.getvalue().decode().partition("</teiHeader>")[0]


def test_stored_figures_are_not_quoted_once_the_gold_has_changed(corpus, annotator):
    first, second = import_text(corpus, "a\nb")
    annotate(annotator, first, "x")
    quality.latest_figures(corpus)
    run_jobs()
    annotate(annotator, second, "y")
    assert "2 messages" in quality_statement(corpus)


def test_acceptance_counts_the_suggestions_that_were_on_screen(corpus, annotator):
    (message,) = import_text(corpus, "i gseh di !")
    shown = zip(["ich", "sehe", "dich", "!"], ["ich", None, "die", "!"], strict=True)
    units = tuple(
        StoredUnit(at, at + 1, target, "typed", suggested=suggested)
        for at, (target, suggested) in enumerate(shown)
    )
    edit = saving.Edit(message.pk, None, units, State.FINISHED, annotator)
    saving.save(corpus, annotator, uuid.uuid4(), [edit])
    assert [counts for _, *counts in count_figures(corpus)["acceptance"]] == [[1, 2]]


def test_anchoring_compares_with_a_model_that_had_not_seen_the_work(corpus, annotator, monkeypatch):
    import_text(corpus, "di\tdie\n", "gold.tsv", split="train")
    monkeypatch.setattr(passages, "PASSAGE_MESSAGES", 1)
    learned, *messages = import_text(corpus, "\n".join(f"di w{n}" for n in range(11)))
    renew(learned.passage, annotator)
    annotate(annotator, learned, "die", "w0")
    retrain(corpus)
    run_jobs()
    blind = messages[5:]
    corpus.passages.filter(messages__in=blind).update(blind=True)
    for message in messages:
        renew(message.passage, annotator)
    quality.forecast_if_needed()
    run_jobs()
    quality.forecast_if_needed()
    assert not Job.objects.filter(state=Job.State.QUEUED).exists()
    assert {forecast.message for forecast in Forecast.objects.all()} == set(messages)
    assert not Suggestion.objects.filter(message__in=blind).exists()

    for message in messages[:-1]:
        annotate(annotator, message, "dich" if message in blind[:2] else "die", message.tokens[1])
    assert count_figures(corpus)["anchoring"] is None
    annotate(annotator, messages[-1], "die", messages[-1].tokens[1])
    found = count_figures(corpus)["anchoring"]
    assert (found["assisted"], found["blind"], found["effect"]) == approx((1, 0.8, 0.2))
    assert found["low"] <= 0.1 and found["high"] >= 0.3
    assert "an anchoring effect of 20.0 percentage points" in quality_statement(corpus)


def test_an_audit_gives_a_figure_once_its_whole_sample_is_checked(corpus, annotator, curator):
    first, second = import_text(corpus, "i gseh di\nsummer fäscht")
    with pytest.raises(Refusal, match="no gold"):
        quality.start_audit(corpus, 5)
    annotate(annotator, first, "ich", "sehe", "die")
    annotate(curator, second, ("summer fäscht", "Sommerfest"))
    quality.start_audit(corpus, 5)
    annotate(curator, first, "ich", "sehe", "dich", capacity=Capacity.CURATOR)
    assert count_figures(corpus)["residual"] is None
    with pytest.raises(Refusal, match="under way"):
        quality.start_audit(corpus, 5)
    annotate(curator, second, ("summer fäscht", "Sommerfest"), capacity=Capacity.CURATOR)
    quality.give_up_audit(corpus)
    found = count_figures(corpus)["residual"]
    assert (found["wrong"], found["tokens"], found["self_checked"]) == (1, 5, 1)
    assert "corrected 1 of 5 tokens: a residual error of 20.0" in quality_statement(corpus)


def test_the_interval_is_wilsons_and_widens_when_errors_cluster():
    assert interval([(0, 10)] * 10) == approx((0, 0.0370), abs=1e-4)
    assert interval([(1, 10)] * 10) == approx((0.0552, 0.1744), abs=1e-4)
    # The design effect is 100 / 9, which leaves a sample of 9.
    assert interval([(10, 10)] + [(0, 10)] * 9) == approx((0.0166, 0.4227), abs=1e-4)
