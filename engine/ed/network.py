"""The soft-attention encoder-decoder over characters.

Shapes: B sources of S characters each, T target characters, H hidden units, V symbols.
"""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from engine.neural.training import Dropout

EMBEDDING = 100
HIDDEN = 200
DROPOUT = 0.2

# EDGE opens and closes every source and target.
EDGE, SPACE = 0, 1

State = tuple[Tensor, Tensor]


class Alphabet:
    """Numbers the characters of sources and targets alike."""

    def __init__(self, characters: Iterable[str]) -> None:
        self.symbols = ["", " ", *sorted(set(characters) - {" "})]
        self._numbers = {symbol: number for number, symbol in enumerate(self.symbols)}

    def covers(self, text: str) -> bool:
        return all(character in self._numbers for character in text)

    def encode(self, text: str) -> list[int]:
        return [EDGE, *(self._numbers[character] for character in text), EDGE]

    def decode(self, numbers: Iterable[int]) -> str:
        return "".join(self.symbols[number] for number in numbers)


class Network(nn.Module):
    """Equations 1 to 6 of the paper. Sources in a batch are equally long, so none is padded."""

    def __init__(self, symbols: int, embedding: int = EMBEDDING, hidden: int = HIDDEN) -> None:
        super().__init__()
        self.embedding = nn.Embedding(symbols, embedding)
        self.encoder = nn.LSTM(embedding, hidden, batch_first=True, bidirectional=True)
        self.decoder = nn.LSTM(embedding, hidden, batch_first=True)
        self.key = nn.Linear(2 * hidden, hidden)
        self.query = nn.Linear(hidden, hidden, bias=False)
        self.attention = nn.Parameter(torch.randn(hidden) / hidden**0.5)
        self.concatenation = nn.Linear(3 * hidden, hidden)
        self.output = nn.Linear(hidden, symbols)
        self.dropout = Dropout(DROPOUT)

    def encode(self, sources: Tensor) -> tuple[Tensor, Tensor, State]:
        """(B, S) -> encoder states (B, S, 2H), their keys (B, S, H), the decoder's first state."""
        states, (hidden, cell) = self.encoder(self.dropout(self.embedding(sources)))
        first = hidden.sum(dim=0, keepdim=True), cell.sum(dim=0, keepdim=True)
        return states, self.key(states), first

    def advance(self, previous: Tensor, state: State) -> tuple[Tensor, State]:
        """Read target characters (B, T) -> decoder states (B, T, H) and the last state."""
        return self.decoder(self.dropout(self.embedding(previous)), state)

    def predict(self, decoded: Tensor, states: Tensor, keys: Tensor) -> Tensor:
        """Decoder states (B, T, H) -> log probabilities of the next character (B, T, V)."""
        energies = (self.query(decoded)[:, :, None] + keys[:, None]).tanh() @ self.attention
        context = energies.softmax(dim=-1) @ states
        joined = self.concatenation(torch.cat([decoded, context], dim=-1)).tanh()
        return self.output(self.dropout(joined)).float().log_softmax(dim=-1)

    def forward(self, sources: Tensor, previous: Tensor) -> Tensor:
        states, keys, first = self.encode(sources)
        return self.predict(self.advance(previous, first)[0], states, keys)
