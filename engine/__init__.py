"""Learns to normalize non-standard text from examples; usable without the web application.

Importing this package is cheap: a system's libraries are loaded when it is trained or loaded.
"""

from engine.core.suggestions import Candidate, Suggestion
from engine.core.units import Example, Unit
from engine.errors import ModelError
from engine.model import Model
from engine.systems import DEFAULT_SYSTEM, SYSTEMS, fit, load

__all__ = [
    "DEFAULT_SYSTEM",
    "SYSTEMS",
    "Candidate",
    "Example",
    "Model",
    "ModelError",
    "Suggestion",
    "Unit",
    "fit",
    "load",
]
