import threading
from types import SimpleNamespace

from annotation.management.dispatching import dispatcher
from tests.processes import eventually


def test_requests_in_a_row_share_a_thread_and_those_at_once_use_all():
    serving, names = dispatcher(3), []

    def serve(count):
        together, expected = threading.Barrier(count, timeout=30), len(names) + count

        def service():
            together.wait()
            names.append(threading.current_thread().name)

        eventually(lambda: serving.active_count == 0)
        for _ in range(count):
            serving.add_task(SimpleNamespace(service=service))
        eventually(lambda: len(names) == expected)
        return set(names[-count:])

    assert serve(1) == serve(1) == serve(1)
    assert len(serve(3)) == 3
    serving.shutdown()
    assert not serving.threads
