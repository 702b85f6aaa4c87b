"""A TCP proxy on loopback that can be slow, fall silent and drop its connections."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import contextmanager, suppress


class Proxy:
    def __init__(self, target, loop):
        self._target, self._loop = target, loop
        self._writers = set()
        self._silent = set()
        self.round_trip = 0.0
        """The seconds that are added, half in each direction."""
        self.refusing = False
        self.url = ""

    def fall_silent(self):
        """Have the open connections swallow all that is sent, as a dying socket does."""
        self._silent = set(self._writers)

    def drop(self):
        """Break every open connection."""

        async def abort():
            for writer in list(self._writers):
                writer.transport.abort()

        asyncio.run_coroutine_threadsafe(abort(), self._loop).result()

    async def serve(self, reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            if not self.refusing:
                answers, onward = await asyncio.open_connection("127.0.0.1", self._target)
                await asyncio.gather(self._carry(reader, onward), self._carry(answers, writer))
        writer.close()

    async def _carry(self, reader, writer):
        chunks = asyncio.Queue()

        async def read():
            with suppress(OSError):
                while data := await reader.read(1 << 16):
                    chunks.put_nowait((self._loop.time() + self.round_trip / 2, data))
            chunks.put_nowait(None)

        self._writers.add(writer)
        reading = asyncio.create_task(read())
        try:
            while chunk := await chunks.get():
                await asyncio.sleep(chunk[0] - self._loop.time())
                if writer not in self._silent and not writer.is_closing():
                    writer.write(chunk[1])
        finally:
            reading.cancel()
            self._writers.discard(writer)
            writer.close()


@contextmanager
def proxy_to(url):
    """Run a proxy in front of a server on this machine until the block ends."""
    started = Future()

    async def run():
        proxy, ended = (
            Proxy(int(url.rpartition(":")[2]), asyncio.get_running_loop()),
            asyncio.Event(),
        )
        server = await asyncio.start_server(proxy.serve, "127.0.0.1", 0)
        proxy.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        started.set_result((proxy, ended))
        await ended.wait()
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(run()), daemon=True)
    thread.start()
    proxy, ended = started.result()
    try:
        yield proxy
    finally:
        proxy._loop.call_soon_threadsafe(ended.set)
        thread.join()
