"""For signals that carry a Python value."""

from typing import Any

PAYLOAD: Any = object
"""Qt passes an `object` through untouched, where it would convert an enum, a dict or a tuple."""
