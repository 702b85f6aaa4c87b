"""Whose code a frame is running."""

import dis
import functools
import inspect
import os
import site
import sysconfig
from collections.abc import Callable
from pathlib import Path
from types import CodeType
from typing import Any

from ipymines.teach import fills

Function = Callable[..., Any]

FILLS_FILE = fills.queue.__code__.co_filename
_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    site.getusersitepackages(),
    f"{Path(__file__).parents[2]}{os.sep}",
    "<frozen",
    "<string>",  # methods that dataclasses and named tuples generate
)
# These run in frames of their own, but nobody thinks of them as calls.
_EXPRESSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}


def code_of(function: Function) -> CodeType | None:
    """Return the code behind a function, method, partial, decorator or callable object."""
    while isinstance(function := inspect.unwrap(function), functools.partial):
        function = function.func
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return code if isinstance(code, CodeType) else None


def name_of(function: Function) -> str:
    """Return the name that a student knows a function by."""
    code = code_of(function)
    return str(getattr(function, "__name__", code.co_name if code else type(function).__name__))


def is_reference(function: Function) -> bool:
    """Tell whether a function is one of our own fills."""
    code = code_of(function)
    return code is not None and code.co_filename == FILLS_FILE


def is_library(filename: str) -> bool:
    """Tell whether a file belongs to Python or to an installed package."""
    return filename != FILLS_FILE and filename.startswith(_LIBRARIES)


def is_expression(code: CodeType) -> bool:
    """Tell whether code is a comprehension or a generator expression."""
    return code.co_name in _EXPRESSIONS


@functools.lru_cache(maxsize=256)
def jumps_to_self(code: CodeType) -> frozenset[int]:
    """Return the offsets of loops like `while True: pass`, for which Python reports no lines."""
    jumps = (step for step in dis.get_instructions(code) if "JUMP" in step.opname)
    return frozenset(step.offset for step in jumps if step.argval == step.offset)
