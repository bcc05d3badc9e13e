"""Every write, as plain functions."""
