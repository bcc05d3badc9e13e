import io
import re

import openpyxl
import pytest
from django.urls import reverse
from lxml import etree

from annotation.models import Comparison
from annotation.services import jobs
from annotation.services.comparing import compare_systems
from annotation.views.charts import Chart
from tests.cast import run_jobs
from tests.training import CHAT, finished, import_gold, train


@pytest.fixture
def version(corpus, manager, client):
    import_gold(corpus, "train", CHAT * 2)
    import_gold(corpus, "test", ["i>ich gseh>sehe di>die", "=1+<b&amp;>eins"])
    client.force_login(manager)
    return train(corpus)


def address(name, *arguments):
    return reverse(name, args=["chats", *arguments])


def test_every_page_is_for_managers_only(version, client, curator):
    finished(compare_systems(version.corpus, ["copy", "lookup"]))
    pages = [
        *map(address, ("models", "comparisons", "statistics", "normalize", "training")),
        *(address(name, 1) for name in ("model", "mistakes", "report-json", "report-xlsx")),
        *(address(name, 1) for name in ("download-model", "api-model", "api-report")),
        *(address("api-models"), address("comparison", Comparison.objects.get().pk)),
    ]
    responses = [client.get(page) for page in pages]
    assert {response.status_code for response in responses} == {200}
    assert not any(b"<b&amp;" in r.content for r in responses if "html" in r["Content-Type"])
    client.force_login(curator)
    assert {client.get(page).status_code for page in pages} == {403}


def test_a_score_on_a_few_tokens_says_so(version, client):
    assert "only 4 tokens" in client.get(address("models")).text
    assert "only 4 tokens" in client.get(address("model", 1)).text
    finished(compare_systems(version.corpus, ["copy", "lookup"]))
    assert "too few tokens" in client.get(address("comparison", Comparison.objects.get().pk)).text


def test_a_bar_of_zero_is_labelled(manager, client):
    client.force_login(manager)
    chart = Chart("Title", "x", "y", ["a", "b"], {"one": [0, 0], "two": [0, 5]}, kind="bar")
    texts = etree.fromstring(client.get(chart.urls["light"]).content).iterfind(".//{*}text")
    assert [text.text for text in texts].count("0") == 3 + 1  # The axis has one too.


def test_a_buttons_address_has_a_page(manager, client):
    client.force_login(manager)
    response = client.get(address("retrain"))
    assert (response.status_code, "Nothing was done" in response.text) == (405, True)


def test_pages_without_a_model_say_what_to_do(corpus, manager, client):
    client.force_login(manager)
    for name in ("models", "statistics", "normalize"):
        assert 'class="empty"' in client.get(address(name)).text


def test_charts_are_svg_without_styles_in_both_schemes(version, client):
    train(version.corpus)
    urls = re.findall(r'src="(/charts/[^"]+)"', client.get(address("model", 2)).text)
    pictures = [client.get(url).content for url in urls]
    assert len(set(pictures)) == 8
    for picture in pictures:
        assert not etree.fromstring(picture).xpath("//*[@style or local-name() = 'style']")
    assert client.get(urls[0].replace(".svg", "x.svg")).status_code == 404


def test_the_downloads_agree_and_text_stays_text(version, client):
    report = client.get(address("report-json", 1)).json()
    book = openpyxl.load_workbook(io.BytesIO(client.get(address("report-xlsx", 1)).getvalue()))
    assert report["scores"]["model"]["accuracy"]["value"] == 50
    assert [cell.value for cell in book["Scores"][2]][:3] == ["model", "accuracy", 50]
    assert [error["source"] for error in report["errors"]] == ["di", "=1+<b&amp;"]
    assert (book["Errors"]["E3"].value, book["Errors"]["E3"].data_type) == ("=1+<b&amp;", "s")
    assert book["About"]["B2"].value == report["notes"][0]


def test_a_type_that_a_person_sets_is_counted_and_outlives_the_model(version, client):
    url = address("api-mistake-type", version.mistakes.get(source="di").pk)
    assert client.put(url, {"error_type": "nonsense"}, "application/json").status_code == 400
    client.put(url, {"error_type": "LEX-D"}, "application/json")
    train(version.corpus)
    types = {row["type"]: row for row in client.get(address("api-report", 2)).json()["error_types"]}
    assert (types["LEX-D"]["count"], types["LEX-D"]["set_by_a_person"]) == (1, 1)
    page = client.get(address("mistakes", 2), {"type": "LEX-D"})
    assert [mistake.source for mistake in page.context["page"]] == ["di"]


def test_the_manager_sets_the_threshold_and_rolls_back(version, client):
    corpus = version.corpus
    train(corpus)
    client.post(address("doubt-threshold", 2), {"threshold": 0.7})
    assert client.post(address("doubt-threshold", 2), {"threshold": "nan"}).status_code == 400
    client.post(address("make-live", 1))
    corpus.refresh_from_db()
    assert (corpus.doubt_threshold, corpus.live_model) == (0.7, version)


def test_two_models_are_compared_on_todays_gold(version, client):
    train(version.corpus, "copy")
    import_gold(version.corpus, "test", ["guet"])
    client.post(address("compare-models"), {"a": 1, "b": 2})
    run_jobs()
    assert Comparison.objects.get().result["pair"]["outcomes"] == {
        **{"both_right": 0, "only_a_wrong": 1, "only_b_wrong": 2},
        **{"same_error": 1, "different_errors": 1},
    }


def test_systems_get_the_papers_table_with_marks_and_departures(corpus, manager, client):
    import_gold(corpus, "train", CHAT * 20)
    client.force_login(manager)
    assert client.post(address("compare-systems"), {"systems": ["csmt"]}).status_code == 400
    client.post(address("compare-systems"), {"systems": ["csmt", "copy", "lookup"]})
    run_jobs()
    page = client.get(address("comparison", Comparison.objects.get().pk))
    rows = {row["name"]: row for row in page.context["rows"]}
    assert rows["copy"]["p_values"]["accuracy"] < 0.01 and ">**<" in page.text
    assert rows["lookup"]["best"] and rows["csmt"]["departures"]
    assert "a fifth that was held out" in page.text
    assert not corpus.model_versions.exists()


def test_a_script_normalizes_a_text(version, client, monkeypatch):
    monkeypatch.setattr(jobs, "ring", lambda job: None)
    monkeypatch.setattr("annotation.services.suggesting.time.sleep", lambda _: run_jobs())

    def normalize(**body):
        return client.post(address("api-normalize"), body, "application/json")

    lines = normalize(text="i gseh di 👍🏽\r\n\nchunsch").json()["lines"]
    assert [line["normalized"] for line in lines] == ["ich sehe dich 👍🏽", "", "kommst"]
    assert "2,000 tokens" in normalize(text="a " * 2001).json()["error"]["message"]
    assert normalize(text="i", model=9).status_code == 404
