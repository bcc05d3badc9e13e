"""The REST API's entry points."""
