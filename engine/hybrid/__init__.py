"""The default system: several models propose, and a ranker that sees the context decides."""
