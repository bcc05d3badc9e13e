"""The commands that start without Django."""
