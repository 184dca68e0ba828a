"""The ids of nodes, edges and sources."""

import re
import uuid
from collections.abc import Iterator

_GUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


def new_guid() -> str:
    return str(uuid.uuid4())


def new_guids() -> Iterator[str]:
    while True:
        yield new_guid()


def is_guid(text: str) -> bool:
    return _GUID.fullmatch(text) is not None
