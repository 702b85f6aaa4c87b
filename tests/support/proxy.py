"""A TCP proxy on loopback that can be slow, fall silent and drop its connections."""

import asyncio
import threading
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
    loop = asyncio.new_event_loop()
    proxy = Proxy(int(url.rpartition(":")[2]), loop)
    server = loop.run_until_complete(asyncio.start_server(proxy.serve, "127.0.0.1", 0))
    proxy.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield proxy
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        server.close()
        for task in (tasks := asyncio.all_tasks(loop)):
            task.cancel()
        loop.run_until_complete(asyncio.wait([*tasks, loop.create_task(asyncio.sleep(0))]))
        loop.close()
