"""What the server answers: a visitor's page, or why there is none."""

import asyncio
import hashlib
import re
import secrets
import time
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.web import HTTPError, authenticated
from voila.handler import BaseVoilaHandler
from voila.tornado.handler import TornadoVoilaHandler

from ipymines._serve.seats import Seat

_COOKIE = "ipymines-visitor"
_DID_NOT_START = """<script>
document.querySelector(".ipymines-waiting").textContent = "The game did not start. Reload the page."
</script>"""


class Page(TornadoVoilaHandler):  # type: ignore[misc]
    """Voila's page, for those who get a seat."""

    seat: Seat | None = None
    _has_left = False

    @authenticated
    async def get(self, path: str = "") -> None:
        """Seat the visitor, and send their page."""
        if path:  # as for a browser's guess at an icon
            self.send_error(404)
            return
        self.seat = await self.kernel_manager.take(self._visitor())
        if self.seat is None:
            raise HTTPError(503, reason="Every seat is taken. Try again in a while")
        # Reading this sets the cookie without which a closing page may not end its kernel.
        _ = self.xsrf_token
        try:
            if not (self._has_left or self.seat.leaving):
                # If the kernel dies at the start, Voila waits for ever.
                async with asyncio.timeout(self.kernel_manager.start_seconds):
                    await super().get(path)
        except TimeoutError:
            self.write(_DID_NOT_START)
            self.kernel_manager.free(self.seat)
        finally:
            self.seat.seen = time.monotonic()
            self.seat.made.set()
            if self._has_left or not self.seat.kernel_id:
                self.kernel_manager.free(self.seat)

    def on_connection_close(self) -> None:
        """Free the seat of a visitor who did not wait for their page."""
        self._has_left = True
        if self.seat:
            self.kernel_manager.free(self.seat)

    def _visitor(self) -> str:
        """Return the account of this browser, which all visitors' one login cannot tell."""
        secret = self.get_cookie(_COOKIE) or ""
        if not re.fullmatch("[0-9a-f]{32}", secret):
            secret = secrets.token_hex(16)
        self.set_cookie(_COOKIE, secret, expires_days=365, httponly=True, samesite="Lax")
        # Hashed, so that reading the records is not enough to pass for a visitor.
        return f"visitor-{hashlib.sha256(secret.encode()).hexdigest()[:16]}"


class AskForTheLink(BaseVoilaHandler):  # type: ignore[misc]
    """Stands in for Jupyter's password page."""

    @allow_unauthenticated
    def get(self, *_path: Any) -> None:
        """Say what is missing."""
        self.set_status(401)
        self.finish(self.render_template("uninvited.html"))
