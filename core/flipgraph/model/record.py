"""The base of everything that is stored."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

FORMAT_VERSION = 1


class Record(BaseModel):
    """Immutable data, checked for shape only: a file with wrong values must open to be mended."""

    model_config = ConfigDict(
        frozen=True,
        extra="allow",  # fields from other tools and later releases survive a round trip
        allow_inf_nan=False,  # JSON has no such numbers
        ser_json_inf_nan="constants",  # where an unknown field has one anyway, it stays
        use_attribute_docstrings=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy that shares every other field; this very record if nothing differs.

        The values are not validated, so an edit checks what comes from a user.
        """
        if all(getattr(self, name) == value for name, value in changes.items()):
            return self
        return self.model_copy(update=changes)


class StoredFile(Record):
    format_version: int = FORMAT_VERSION
    """Raised only when an older release would misread the file."""
