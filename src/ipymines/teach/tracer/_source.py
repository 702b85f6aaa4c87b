"""The text of a function, wherever it was typed."""

import inspect
import linecache
import sys
import tokenize
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple


class Source(NamedTuple):
    """A function's lines, which are none if Python has not kept them."""

    file: int
    """Equal for functions of one file. Its name is no business of a saved notebook's reader."""
    first: int
    lines: list[str]

    def line(self, number: int) -> str:
        """Return a line by its number in the file, or "" if it is not known."""
        return "".join(self.lines[number - self.first :][:1]) if number >= self.first else ""


def source_of(code: CodeType) -> Source:
    """Return the source of a function."""
    file = linecache.getlines(code.co_filename) or _cell_of(code)
    try:
        block = inspect.getblock(file[code.co_firstlineno - 1 :])
    except (tokenize.TokenError, SyntaxError):  # as for a lambda in the middle of a call
        block = file[code.co_firstlineno - 1 :][:1]
    lines = [line.rstrip().expandtabs(4) for line in block]
    return Source(hash((code.co_filename, *file)) % 2**31, code.co_firstlineno, lines)


def _cell_of(code: CodeType) -> list[str]:
    """Return the body of the magic cell that defined a function. `%%time` keeps no source."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    for cell in reversed(shell.history_manager.input_hist_raw if shell else []):
        magic, _, body = cell.lstrip().partition("\n")
        if shell and magic.startswith("%%") and code.co_name.strip("<>") in body:
            text = shell.transform_cell(body)
            if any(_is_alike(code, other) for other in _functions_in(text)):
                return list(text.splitlines(keepends=True))
    return []


def _functions_in(text: str) -> Iterator[CodeType]:
    try:
        with warnings.catch_warnings(action="ignore"):
            waiting = [compile(text, "", "exec")]
    except SyntaxError:
        return
    for code in waiting:
        waiting += (each for each in code.co_consts if isinstance(each, CodeType))
        yield code


def _is_alike(code: CodeType, other: CodeType) -> bool:
    """Compare all but the flags, which differ with the imports from `__future__`."""
    names = "co_qualname", "co_firstlineno", "co_code", "co_names", "co_varnames", "co_consts"
    return all(getattr(code, name) == getattr(other, name) for name in names)
