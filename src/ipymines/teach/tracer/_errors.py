"""A student's error, in words."""

from ipymines.teach.tracer._guard import Guard
from ipymines.teach.tracer._source import source_of


def describe_error(guard: Guard) -> str:
    """Return what went wrong and at which line, such as "IndexError: ..., at line 4 of f: ..."."""
    error = guard.error
    try:
        detail = str(error)[:200]
    except Exception:  # noqa: BLE001 - the student's own exception class can be faulty too
        detail = ""
    text = f"{type(error).__name__}: {detail}" if detail else type(error).__name__
    return text + describe_place(guard)


def describe_place(guard: Guard) -> str:
    """Return where the error came, as the end of a sentence."""
    if guard.place is None:
        return ""
    code, line = guard.place
    source = source_of(code).line(line).strip()[:120]
    where = f"line {line}" if code.co_name.startswith("<") else f"line {line} of {code.co_name}"
    return f", at {where}" + (f": `{source}`" if source else "")
