"""Character-level phrase-based translation (Ljubešić et al. 2016): `csmt` and `csmt-segment`."""
