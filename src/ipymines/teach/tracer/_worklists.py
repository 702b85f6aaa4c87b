"""Finding the stack or queue of an iterative fill, and following what it holds."""

import queue
from collections import deque
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from ipymines.teach.tracer._values import Note, note_of

NEVER = 2**31 - 1
KINDS = {list, deque, set, queue.Queue, queue.LifoQueue, queue.PriorityQueue}
# All lists together get this many item visits, so that a runaway one cannot slow the trace.
_EFFORT = 3_000_000
_MAX_ITEMS = 400_000


@dataclass
class Worklist:
    """Every item that one variable's collection ever held, with the steps of its stay."""

    name: str
    items: list[Note] = field(default_factory=list)
    came: list[int] = field(default_factory=list)
    went: list[int] = field(default_factory=list)
    peak: int = 0
    taken_newest: int = 0
    taken_oldest: int = 0
    taken: int = 0
    """Items removed in place, unlike those lost when the variable got a new collection."""
    grew: bool = False

    @property
    def kind(self) -> str:
        """What the order of taking makes it: "stack", "queue" or just "list"."""
        newest, oldest = self.taken_newest == self.taken, self.taken_oldest == self.taken
        return "list" if newest == oldest else "stack" if newest else "queue"


class _Mirror:
    """One call's variable as it was last seen: its items, each with its number in the worklist."""

    def __init__(self, worklist: Worklist) -> None:
        self.worklist = worklist
        self.source: Any = None
        self.held: deque[tuple[Any, int]] = deque()

    def follow(self, live: Any, step: int) -> int:
        """Catch up with the collection, and return the number of items that this visited."""
        held, same = self.held, live is self.source
        unordered = type(live) is set
        if same and len(live) == len(held) and (unordered or self._has_the_ends_of(live)):
            return 0
        self.worklist.grew |= self.source is not None and len(live) > len(held)
        self.source = live
        if not same or unordered:
            return self._compare_all(live, step, in_place=same)
        size = len(live)
        if (
            0 < size < len(held)
            and live[-1] is held[-1][0]
            and live[size // 2] is held[size // 2 - size][0]
        ):
            return self._take(len(held) - size, step, oldest=True)
        kept = min(size, len(held))
        if kept and not (live[0] is held[0][0] and live[kept - 1] is held[kept - 1][0]):
            return self._compare_all(live, step, in_place=True)
        effort = self._take(len(held) - kept, step, oldest=False)
        return effort + self._add([live[index] for index in range(kept, size)], step)

    def _has_the_ends_of(self, live: Any) -> bool:
        return not live or (live[0] is self.held[0][0] and live[-1] is self.held[-1][0])

    def _take(self, count: int, step: int, *, oldest: bool) -> int:
        for _ in range(count):
            _, number = self.held.popleft() if oldest else self.held.pop()
            self._count_taking(number)
            self.worklist.went[number] = step
        return count

    def _count_taking(self, number: int) -> None:
        came = self.worklist.came
        ends = [came[self.held[0][1]], came[self.held[-1][1]]] if self.held else []
        self.worklist.taken += 1
        self.worklist.taken_newest += all(came[number] >= end for end in ends)
        self.worklist.taken_oldest += all(came[number] <= end for end in ends)

    def _add(self, items: list[Any], step: int) -> int:
        worklist = self.worklist
        for item in items:
            self.held.append((item, len(worklist.items)))
            worklist.items.append(note_of(item))
            worklist.came.append(step)
            worklist.went.append(NEVER)
        return len(items)

    def _compare_all(self, live: Any, step: int, *, in_place: bool) -> int:
        before: dict[int, list[int]] = {}
        for item, number in reversed(self.held):
            before.setdefault(id(item), []).append(number)
        effort, self.held = len(self.held) + len(live), deque()
        for item in live:
            if numbers := before.get(id(item)):
                self.held.append((item, numbers.pop()))
            else:
                self._add([item], step)
        for numbers in before.values():
            for number in numbers:
                self.worklist.went[number] = step
                if in_place:
                    self._count_taking(number)
        return effort


def _items_of(collection: Any) -> Any:
    return collection.queue if isinstance(collection, queue.Queue) else collection


class Worklists:
    """Follows every collection of cells in the student's variables."""

    def __init__(self) -> None:
        self._all: dict[tuple[CodeType, str], Worklist] = {}
        self._names: dict[int, dict[str, Worklist]] = {}
        """By the `id` of its code, the worklists that each function has had a name for."""
        self._mirrors: dict[int, dict[str, _Mirror]] = {}
        self._effort = 0

    @property
    def is_exhausted(self) -> bool:
        """Whether following the items has become too much work. Only `measure` is of use then."""
        return self._effort > _EFFORT

    def measure(self, frame: FrameType) -> None:
        """Keep up with the peaks alone."""
        for name, worklist in self._names.get(id(frame.f_code), {}).items():
            if type(value := frame.f_locals.get(name)) in KINDS:
                worklist.peak = max(worklist.peak, len(_items_of(value)))

    def look(
        self, function: CodeType, call: int, collections: list[tuple[str, Any]], step: int
    ) -> None:
        """Catch up with the collections among one call's variables."""
        for name, value in collections:
            live = _items_of(value)
            mirror = self._mirrors.get(call, {}).get(name)
            if mirror is None:
                if not live or note_of(next(iter(live))) is None:
                    continue
                mirror = self._mirror(function, call, name, live)
            mirror.worklist.peak = max(mirror.worklist.peak, len(live))
            fits = len(live) + len(mirror.worklist.items) <= _MAX_ITEMS
            self._effort += mirror.follow(live, step) if fits else _EFFORT + 1

    def _mirror(self, function: CodeType, call: int, name: str, live: Any) -> _Mirror:
        # A collection that is handed from call to call is still the one collection.
        callers = list(self._mirrors.values())[-3:]
        shared = (mirror for mirrors in callers for mirror in mirrors.values())
        mirror = next((mirror for mirror in shared if mirror.source is live), None)
        mirror = mirror or _Mirror(self._all.setdefault((function, name), Worklist(name)))
        self._mirrors.setdefault(call, {})[name] = mirror
        self._names.setdefault(id(function), {})[name] = mirror.worklist
        return mirror

    def leave(self, call: int, step: int) -> None:
        """Let go of the collections of a call that has returned."""
        for mirror in self._mirrors.pop(call, {}).values():
            callers = list(self._mirrors.values())[-3:]
            if not any(mirror in mirrors.values() for mirrors in callers):
                for _, number in mirror.held:
                    mirror.worklist.went[number] = step

    def close(self) -> None:
        """Let go of all collections."""
        self._mirrors = {}

    def best(self, *, recursive: bool) -> Worklist | None:
        """Return the collection that drives the fill, if one does."""
        found = list(self._all.values())
        if emptied := [worklist for worklist in found if worklist.taken]:
            return max(emptied, key=lambda worklist: worklist.taken)
        # A loop can also walk a list as it grows, or replace it ring by ring.
        grown = [
            w
            for w in found
            if w.grew and not recursive and w.items and isinstance(w.items[0], tuple)
        ]
        return max(grown, key=lambda worklist: worklist.peak, default=None)
