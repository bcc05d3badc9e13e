"""N-gram language models: Kneser-Ney estimation to ARPA, and scoring through KenLM."""
