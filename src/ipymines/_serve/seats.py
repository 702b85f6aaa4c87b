"""Who has a kernel. Each visitor has at most one, and only while their page is there."""

import asyncio
import time
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import traitlets
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager


@dataclass(eq=False)
class Seat:
    """One visit. `seen` is when its page was last there, and None while that is being made."""

    visitor: str
    kernel_id: str | None = None
    seen: float | None = None
    made: asyncio.Event = field(default_factory=asyncio.Event)
    leaving: asyncio.Task[None] | None = None


_arriving: ContextVar[Seat] = ContextVar("arriving")


class Seats(AsyncMappingKernelManager):
    """Voila's kernels, by visitor.

    Jupyter would end a kernel that is quiet, but one that follows the leaderboard never is. This
    ends one that has had no connection for `cull_idle_timeout` seconds.
    """

    most = traitlets.Int(config=True)
    start_seconds = traitlets.Int(180, config=True, help="How long a page waits for its kernel.")
    seats = traitlets.List[Seat]()

    async def take(self, visitor: str) -> Seat | None:
        """Seat a visitor if there is room, once their earlier kernel has saved its game."""
        if visitor not in (seated := self._seated()) and len(seated) >= self.most:
            return None
        earlier = [seat for seat in self.seats if seat.visitor == visitor]
        self.seats.append(seat := Seat(visitor))
        await asyncio.gather(*map(self.free, earlier))
        _arriving.set(seat)
        return seat

    def _seated(self) -> set[str]:
        return {seat.visitor for seat in self.seats if not seat.leaving}

    def free(self, seat: Seat) -> asyncio.Task[None]:
        """Give a seat up now, and end its kernel as soon as that can be done cleanly."""
        seat.leaving = seat.leaving or asyncio.create_task(self._end(seat))
        return seat.leaving

    async def _end(self, seat: Seat) -> None:
        await seat.made.wait()
        try:
            if seat.kernel_id and seat.kernel_id in self:
                await super().shutdown_kernel(seat.kernel_id)  # type: ignore[no-untyped-call]
        finally:
            self.seats.remove(seat)

    def _seat_of(self, kernel_id: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.kernel_id == kernel_id), None)

    async def start_kernel(self, *args: Any, **options: Any) -> str:  # type: ignore[override]
        """Start the kernel of the seat that this request has taken."""
        _arriving.get().kernel_id = kernel_id = await super().start_kernel(*args, **options)
        return str(kernel_id)

    async def shutdown_kernel(self, kernel_id: str, *args: Any, **options: Any) -> None:  # type: ignore[override]
        """Free a kernel's seat, as a closing page asks."""
        if seat := self._seat_of(kernel_id):
            await self.free(seat)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Free a kernel's seat if its page has vanished."""
        if (seat := self._seat_of(kernel_id)) and seat.seen and not seat.leaving:
            if self.kernel_model(kernel_id)["connections"]:  # type: ignore[no-untyped-call]
                seat.seen = time.monotonic()
            elif time.monotonic() - seat.seen > self.cull_idle_timeout:
                self.free(seat)
