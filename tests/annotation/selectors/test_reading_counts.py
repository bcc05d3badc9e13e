from annotation.selectors import reading_counts as counting
from tests.cast import import_text


def test_old_counts_of_frequent_words_are_renewed_a_few_at_a_time(corpus, annotator, monkeypatch):
    def gold():
        counts = counting.reading_counts(corpus, annotator.pk, ["di", "au"])
        return sorted(tally.gold for tallies in counts.values() for tally in tallies.values())

    monkeypatch.setattr(counting, "FREQUENT", 2)
    monkeypatch.setattr(counting, "RECOUNTED_UNITS", 1)
    import_text(corpus, "di\tdie\nau\tauch\n\n" * 2, "first.tsv")
    assert gold() == [2, 2]
    import_text(corpus, "di\tdie\nau\tauch\n\n" * 3, "second.tsv")
    assert gold() == [2, 2]
    monkeypatch.setattr(counting, "FRESH_SECONDS", 0)
    assert [gold(), gold()] == [[2, 5], [5, 5]]
