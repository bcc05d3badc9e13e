"""Wiring: settings, URLs, Celery, the command line and the process supervisor."""

__version__ = "0.1.0"
