from benchmarks.replay import replay
from engine import Example


def test_a_word_costs_one_correction_for_the_live_memory_as_for_the_lookup():
    train = [Example.from_pairs((f"w{n % 30}", f"W{n % 30}"), ("ja", "ja")) for n in range(100)]
    result = replay(train, train[:5], "teaching", "lookup", None)
    assert (result["tokens"], result["corrections"], result["lookup_corrections"]) == (200, 30, 30)
    assert [model["tokens"] for model in result["models"]] == [100]
