"""Which of a function's variables say what cell it is working on.

Names cannot tell: `x, y` is used both ways round. So each pair of variables is scored by the
values that it took, which should be the cells that opened and their neighbours.
"""

import itertools
from collections.abc import Iterable, Mapping

from ipymines.board import MinesError, Spot, show
from ipymines.teach.tracer import Log, Note, Variables, parameters_of

Names = tuple[str, ...]
"""The variables for the row and the column, or one variable that holds both."""
_MAX_SAMPLES = 600
_MAX_NUMBERS = 14


class Judge:
    """Scores a variable's values by how well they match the cells that a run opened."""

    def __init__(self, opened: Iterable[Spot], start: Spot) -> None:
        self._visited = {start, *opened}
        steps = list(itertools.product((-1, 0, 1), repeat=2))
        self._near = {(row + dr, col + dc) for row, col in self._visited for dr, dc in steps}

    def score(self, cells: Iterable[Spot | None]) -> int:
        """Return a point for each opened cell among these, less one for each that is far off."""
        distinct = {cell for cell in cells if cell is not None}
        return len(distinct & self._visited) - len(distinct - self._near)


class Coordinates:
    """The cell of each call and each step of a log."""

    def __init__(self, log: Log, judge: Judge, start: Spot, given: Mapping[str, Names]) -> None:
        self._log = log
        self._judge = judge
        self._start = start
        self._flipped: set[tuple[int, Names]] = set()
        steps: list[list[int]] = [[] for _ in log.codes]
        for step, call in enumerate(log.call_at):
            steps[log.calls[call].function].append(step)
        self.names: list[Names] = []
        for function, code in enumerate(log.codes):
            chosen = given.get(code.co_name)
            if chosen is None:
                chosen = self._infer(function, steps[function])
            elif unknown := set(chosen) - {*code.co_varnames, *code.co_cellvars, *code.co_freevars}:
                raise MinesError(
                    f"{code.co_name} has no variable {show(unknown.pop())}; "
                    f"it has {', '.join(code.co_varnames)}"
                )
            self.names.append(chosen)

    def cells(self) -> list[Spot | None]:
        """Return each step's cell. A call that has none of its own stays on its caller's."""
        log, found = self._log, []
        latest: dict[int, Spot | None] = {-1: self._start}
        for call, variables in zip(log.call_at, log.variables_at, strict=True):
            function = log.calls[call].function
            names = self.names[function]
            cell = _cell(dict(variables), names, (function, names) in self._flipped)
            latest[call] = cell or latest.get(call) or latest[log.calls[call].parent]
            found.append(latest[call])
        return found

    def _infer(self, function: int, steps: list[int]) -> Names:
        log = self._log
        entries = [log.variables_at[call.first] for call in log.calls if call.function == function]
        parameters = parameters_of(log.codes[function])
        proofs = [
            (dict(log.variables_at[step]), cell)
            for cell, step in log.opened_at.items()
            if log.calls[log.call_at[step]].function == function
        ][:_MAX_SAMPLES]
        if function == 0:
            proofs.append((dict(entries[0]), self._start))
        # A function that is called for many cells is told which; one that loops keeps track itself.
        options = [([log.variables_at[step] for step in steps], None)]
        if len(set(entries)) > 1:
            options.insert(0, (entries, parameters))  # type: ignore[arg-type]
        for history, among in options:
            samples = _sample(history)
            ranked = [
                (self._merit(names, flipped, samples, proofs) + bonus, names, flipped)
                for names, flipped, bonus in _candidates(samples, among)
            ]
            merit, names, flipped = max(ranked, key=lambda entry: entry[0], default=(0, (), False))
            if merit >= (2 if len(log.opened_at) > 3 else 1):
                if flipped:
                    self._flipped.add((function, names))
                return names
        return ()

    def _merit(
        self,
        names: Names,
        flipped: bool,
        samples: list[dict[str, Note]],
        proofs: list[tuple[dict[str, Note], Spot]],
    ) -> float:
        # Holding the very cell that is opening is the best evidence there is.
        exact = sum(_cell(variables, names, flipped) == cell for variables, cell in proofs)
        return self._judge.score(_cell(sample, names, flipped) for sample in samples) + 2 * exact


def _sample(history: list[Variables]) -> list[dict[str, Note]]:
    distinct = list(dict.fromkeys(history))
    return [dict(variables) for variables in distinct[:: len(distinct) // _MAX_SAMPLES + 1]]


def _candidates(
    samples: list[dict[str, Note]], among: Names | None
) -> list[tuple[Names, bool, float]]:
    """Return each way to read a cell, with a small bonus that settles ties as people write."""
    kinds = {name: type(note) for sample in samples for name, note in sample.items()}
    names = [name for name in kinds if among is None or name in among]
    numbers = [name for name in names if kinds[name] is int][:_MAX_NUMBERS]
    found: list[tuple[Names, bool, float]] = []
    for (i, row), (j, col) in itertools.permutations(enumerate(numbers), 2):
        bonus = 0.4 * (abs(i - j) == 1) + 0.1 * (i < j) + 0.2 * ("y" in row and "x" in col)
        found.append(((row, col), False, bonus))
    for name in names:
        if kinds[name] is tuple:
            found += [((name,), False, 0.3), ((name,), True, 0.0)]
    return found


def _cell(variables: dict[str, Note], names: Names, flipped: bool) -> Spot | None:
    match [variables.get(name) for name in names]:
        case [int(row), int(col)]:
            return row, col
        case [(int(row), int(col), *_)]:
            return (col, row) if flipped else (row, col)
    return None


def checked_names(coordinates: object) -> dict[str, Names]:
    """Check a user's `coordinates`."""
    given: dict[str, Names] = {}
    pairs = coordinates.items() if isinstance(coordinates, Mapping) else [(None, coordinates)]
    for function, names in [] if coordinates is None else pairs:
        match getattr(function, "__name__", function), names:
            case str(name), None:
                given[name] = ()
            case str(name), str(both):
                given[name] = (both,)
            case str(name), [str(row), str(col)]:
                given[name] = row, col
            case _:
                raise MinesError(
                    "coordinates maps a function's name to its row and column variables, as in "
                    f"{{'fill': ('y', 'x')}}, not {show(coordinates)}"
                )
    return given
