"""Runs several transducers as one, a character at a time, for a beam search."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor

from engine.neural.training import has_bfloat16
from engine.neural.transducer import STATE, Transducer

# oneDNN compiles a bfloat16 kernel for each shape, so row counts are rounded up to few values.
_ROW_STEP = 32


class Ensemble:
    """The members' weights stacked on a first axis, with embeddings multiplied out in advance."""

    @torch.no_grad()
    def __init__(self, members: Sequence[Transducer]) -> None:
        self.members = members
        self.dtype = torch.bfloat16 if has_bfloat16(torch.device("cpu")) else torch.float32

        def stack(weight: Callable[[Transducer], Tensor]) -> Tensor:
            return torch.stack([weight(member) for member in members]).to(self.dtype).contiguous()

        def encoder_input(m: Transducer, way: str) -> Tensor:
            lstm = dict(m.encoder.named_parameters())
            bias = lstm[f"bias_ih_l0{way}"] + lstm[f"bias_hh_l0{way}"]
            return m.character.weight @ lstm[f"weight_ih_l0{way}"].T + bias

        self.forward_input = stack(lambda m: encoder_input(m, ""))
        self.backward_input = stack(lambda m: encoder_input(m, "_reverse"))
        self.forward_state = stack(lambda m: m.encoder.get_parameter("weight_hh_l0").T)
        self.backward_state = stack(lambda m: m.encoder.get_parameter("weight_hh_l0_reverse").T)

        def decoder(m: Transducer, name: str) -> Tensor:
            return m.decoder.get_parameter(f"{name}_l0")

        self.gates_encoded = stack(lambda m: decoder(m, "weight_ih")[:, : 2 * STATE].T)
        self.gates_state = stack(lambda m: decoder(m, "weight_hh").T)
        self.gates_chunk = stack(
            lambda m: (
                m.chunk.weight @ decoder(m, "weight_ih")[:, 2 * STATE :].T
                + decoder(m, "bias_ih")
                + decoder(m, "bias_hh")
            )
        )
        self.hidden_state = stack(lambda m: m.hidden.weight[:, :STATE].T)
        self.hidden_encoded = stack(lambda m: m.hidden.weight[:, STATE : 3 * STATE].T)
        self.hidden_character = stack(
            lambda m: m.character.weight @ m.hidden.weight[:, 3 * STATE :].T + m.hidden.bias
        )
        self.output = stack(lambda m: m.output.weight.T)
        self.output_bias = stack(lambda m: m.output.bias[None])
        self.start_class = members[0].output.out_features

    def zeros(self, rows: int) -> Tensor:
        return torch.zeros(len(self.members), rows, STATE, dtype=self.dtype)


class Decoding:
    """One batch of words being rewritten. `columns[i]` holds character i of each word that has
    one; the longest words come first, so a word's number is its index in every column.
    """

    def __init__(self, ensemble: Ensemble, columns: Sequence[np.ndarray]) -> None:
        self.ensemble = e = ensemble
        self.columns = [_padded(column) for column in columns]
        self.sizes = [len(column) for column in columns]
        positions = range(len(columns))
        self.forward = self._encode(positions, e.forward_input, e.forward_state)
        self.backward = self._encode(positions[::-1], e.backward_input, e.backward_state)
        self.state = self.cell = e.zeros(1)

    def _encode(self, positions: range, inputs: Tensor, recurrent: Tensor) -> dict[int, Tensor]:
        state, cell = (self.ensemble.zeros(len(self.columns[0])) for _ in range(2))
        states = {}
        for position in positions:
            column, size = self.columns[position], self.sizes[position]
            gates = _rows(inputs, column).baddbmm_(state[:, : len(column)].contiguous(), recurrent)
            states[position], new_cell = _lstm(gates, cell[:, : len(column)])
            state[:, :size], cell[:, :size] = states[position][:, :size], new_cell[:, :size]
        return states

    def step(
        self, position: int, words: np.ndarray, parents: np.ndarray, previous: np.ndarray
    ) -> np.ndarray:
        """The members' mean probability of each class, of the shape (hypotheses, classes).

        Each hypothesis names its word, its row in the last step, and its last chunk's class.
        """
        e = self.ensemble
        word, parent = _padded(words), _padded(parents)
        encoded = torch.cat([self.forward.pop(position), self.backward.pop(position)], -1)
        gates = _rows(encoded @ e.gates_encoded, word).add_(_rows(e.gates_chunk, _padded(previous)))
        gates.baddbmm_(_rows(self.state, parent), e.gates_state)
        self.state, self.cell = _lstm(gates, _rows(self.cell, parent))
        hidden = _rows(e.hidden_character, self.columns[position]).baddbmm_(
            encoded, e.hidden_encoded
        )
        hidden = _rows(hidden, word).baddbmm_(self.state, e.hidden_state).relu_()
        logits = torch.baddbmm(e.output_bias, hidden, e.output)
        return logits.softmax(-1, dtype=torch.float32).mean(0)[: len(words)].numpy()


def _padded(indices: np.ndarray) -> Tensor:
    step = max(_ROW_STEP, 1 << max(len(indices).bit_length() - 4, 0))
    padded = np.zeros(-(-len(indices) // step) * step, np.int64)
    padded[: len(indices)] = indices
    return torch.from_numpy(padded)


def _rows(values: Tensor, indices: Tensor) -> Tensor:
    """`values[:, indices]` by way of two dimensions, where torch copies whole rows."""
    members, rows, width = values.shape
    flat = (torch.arange(members)[:, None] * rows + indices).flatten()
    return values.reshape(-1, width).index_select(0, flat).view(members, -1, width)


def _lstm(gates: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    candidate = gates[..., 2 * STATE : 3 * STATE].contiguous().tanh_()
    entering, kept, _, leaving = gates.sigmoid_().chunk(4, -1)
    cell = (kept * cell).addcmul_(entering, candidate)
    return cell.tanh().mul_(leaving), cell
