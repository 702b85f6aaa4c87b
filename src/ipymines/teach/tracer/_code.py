"""What can be told from a function's code: whose it is, its loops and its globals."""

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

Function = Callable[..., Any]

_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    *site.getsitepackages(),
    *filter(None, [site.getusersitepackages()]),  # Pyodide has none
    f"{Path(__file__).parents[2]}{os.sep}",
    "<frozen",
    "<string>",  # methods that dataclasses and named tuples generate
)
# These run in frames of their own, but nobody thinks of them as calls.
_EXPRESSIONS = {"<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>"}
_CLOCKS = {"time", "time_ns", "perf_counter", "monotonic", "process_time", "now"}
_DICE = {"random", "secrets", "numpy.random", "numpy.random.mtrand"}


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


def is_library(filename: str) -> bool:
    """Tell whether a file belongs to Python or to an installed package."""
    return filename.startswith(_LIBRARIES)


def is_expression(code: CodeType) -> bool:
    """Tell whether code is a comprehension or a generator expression."""
    return code.co_name in _EXPRESSIONS


@functools.lru_cache(maxsize=256)
def jumps_to_self(code: CodeType) -> frozenset[int]:
    """Return the offsets of loops like `while True: pass`, for which Python reports no lines."""
    jumps = (step for step in dis.get_instructions(code) if "JUMP" in step.opname)
    return frozenset(step.offset for step in jumps if step.argval == step.offset)


@functools.lru_cache(maxsize=256)
def while_heads(code: CodeType) -> frozenset[int]:
    """Return the offsets that `while` loops go back to."""
    steps = list(dis.get_instructions(code))
    targets = {step.argval for step in steps if "JUMP" in step.opname and "BACKWARD" in step.opname}
    return frozenset(
        step.offset
        for step in steps
        if step.offset in targets and step.opname not in ("FOR_ITER", "EXTENDED_ARG", "SEND")
    )


@functools.lru_cache(maxsize=256)
def names_in(code: CodeType, *opnames: str) -> tuple[str, ...]:
    """Return the names that some instructions, such as LOAD_GLOBAL, are used on."""
    steps = dis.get_instructions(code)
    return tuple(dict.fromkeys(step.argval for step in steps if step.opname in opnames))


def globals_in(code: CodeType) -> tuple[str, ...]:
    """Return the names outside it that a function reads or assigns."""
    return names_in(code, "LOAD_GLOBAL", "STORE_GLOBAL")


def reads_dice_or_clock(code: CodeType, outside: dict[str, Any]) -> bool:
    """Tell whether a function uses chance or the time, which change where no variable shows it."""
    names = {*names_in(code, "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")}
    for value in map(outside.get, globals_in(code)):
        if inspect.isroutine(value):
            names |= {getattr(value, "__name__", "")} | {getattr(value, "__module__", "")} & _DICE
        elif inspect.ismodule(value):
            names |= {value.__name__} & _DICE
    return bool(names & (_CLOCKS | _DICE) or _DICE.intersection(names_in(code, "IMPORT_NAME")))


def parameters_of(code: CodeType) -> tuple[str, ...]:
    """Return the names of a function's parameters."""
    starred = bool(code.co_flags & inspect.CO_VARARGS) + bool(
        code.co_flags & inspect.CO_VARKEYWORDS
    )
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + starred]
