"""The encoder-decoder systems of Lusetti et al. (2018): `ed`, `ed-ensemble` and `ed-lm`."""
