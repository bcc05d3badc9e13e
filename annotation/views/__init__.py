"""The pages' entry points."""
