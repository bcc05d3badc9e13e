import numpy as np
import pytest
import torch

from engine.neural import ensemble
from engine.neural.training import has_bfloat16, seeded
from engine.neural.transducer import Transducer


@pytest.mark.parametrize("bfloat16", {False, has_bfloat16(torch.device("cpu"))})
def test_stepping_words_of_mixed_lengths_equals_the_networks_on_each_word(monkeypatch, bfloat16):
    monkeypatch.setattr(ensemble, "has_bfloat16", lambda device: bfloat16)
    with seeded(0), torch.no_grad():
        members = [Transducer(9, 7).eval() for _ in range(2)]
        for parameter in (p for member in members for p in member.parameters()):
            parameter *= 2
    words, chunks = [[1, 2, 3, 4], [5, 6], [7]], [[3, 1, 0, 2], [4, 4], [6]]
    with torch.no_grad():
        expected = [
            sum(m(torch.tensor([w]).T, torch.tensor([c]).T)[:, 0].softmax(-1) for m in members) / 2
            for w, c in zip(words, chunks, strict=True)
        ]

    columns = [np.array([word[i] for word in words if len(word) > i]) for i in range(4)]
    decoding = ensemble.Decoding(ensemble.Ensemble(members), columns)
    for i, column in enumerate(columns):
        alive = np.arange(len(column))
        previous = np.array([chunks[word][i - 1] if i else 7 for word in alive])
        found = decoding.step(i, alive, alive if i else 0 * alive, previous)
        wanted = np.array([expected[word][i].numpy() for word in alive])
        assert found == pytest.approx(wanted, abs=0.03 if bfloat16 else 1e-5)
