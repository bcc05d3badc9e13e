"""The Django app: corpora, their annotation, and the jobs that learn from it."""
