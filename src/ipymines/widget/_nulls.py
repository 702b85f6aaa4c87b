"""JavaScript's null, which is None to every kernel but Pyodide. There None is `undefined`."""

import importlib
import sys
from typing import Any

NULL = importlib.import_module("pyodide.ffi").jsnull if sys.platform == "emscripten" else None


def with_nulls(value: Any, _widget: object = None) -> Any:
    """Return plain data in which each None will reach the browser as null."""
    if NULL is None or value is None:
        return NULL if value is None else value
    if isinstance(value, dict):
        return {key: with_nulls(item) for key, item in value.items()}
    return list(map(with_nulls, value)) if isinstance(value, list | tuple) else value
