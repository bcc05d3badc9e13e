import threading

from django.db import connection, transaction

from annotation.models import Corpus
from annotation.services import turns


def test_a_waiting_write_goes_before_a_jobs_next_transaction(transactional_db, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_PAUSE_SECONDS", 30)

    def write():
        with transaction.atomic():
            Corpus.objects.create(slug="waiting")
        connection.close()

    writer = threading.Thread(target=write)
    with transaction.atomic():
        writer.start()
        writer.join(1)
    turns.let_others_write()
    with transaction.atomic():
        assert Corpus.objects.exists()
    writer.join()
