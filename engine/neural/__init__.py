"""Encoder-decoders in PyTorch, and the loop that trains any network."""
