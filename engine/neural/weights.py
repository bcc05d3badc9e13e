"""Stores a network's weights as safetensors, which can hold numbers but no code."""

import safetensors.torch
from torch import nn


def weights_to_bytes(network: nn.Module) -> bytes:
    state = network.state_dict()
    return safetensors.torch.save({name: value.cpu().clone() for name, value in state.items()})


def load_weights(network: nn.Module, content: bytes) -> None:
    """Fill the network and put it in evaluation mode; names and shapes must match."""
    state = safetensors.torch.load(content)
    if not all(value.isfinite().all() for value in state.values()):
        raise ValueError("a weight is not a finite number")
    network.load_state_dict(state)
    network.eval()
