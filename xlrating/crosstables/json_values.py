"""Taking values out of JSON whose shape cannot be trusted."""

import json
import re
from collections.abc import Iterator
from typing import Any

from xlrating.errors import FileError, InputError
from xlrating.tables.cells.values import Cell

Object = dict[str, Any]

_OPENING = re.compile(r'\s*(\[\s*)?\{\s*["}]')
_BETWEEN_DOCUMENTS = re.compile(r"[^\s,]")


def is_json(text: str) -> bool:
    """Whether the text begins as a JSON object, or a list of them, does."""
    return bool(_OPENING.match(text))


def documents_in(text: str) -> Iterator[Any]:
    """The documents of a text, which may be in a list or pasted one after another."""
    end = 0
    while start := _BETWEEN_DOCUMENTS.search(text, end):
        try:
            value, end = json.JSONDecoder(strict=False).raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise FileError(f"The JSON is damaged or cut short{where}. Save it again.") from None
        yield from value if isinstance(value, list) else [value]


def objects_at(parent: Object, key: str) -> list[Object]:
    """The list of objects under a key, which may be absent."""
    items = parent.get(key) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError(f'"{key}" is not a list of records. Save the file again.')
    return items


def value_at(parent: Object, *keys: str) -> Cell:
    """The single value under the first of these keys that has one."""
    value = next((parent[key] for key in keys if parent.get(key) not in (None, "")), None)
    if isinstance(value, list | dict):
        raise InputError(f'"{keys[0]}" is not a single value. Save the file again.')
    # JSON can spell half of a character, which no file or terminal would take.
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
