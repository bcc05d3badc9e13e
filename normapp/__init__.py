"""Wiring: settings, URLs, Celery, the command line and the process supervisor."""
