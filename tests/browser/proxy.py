"""A loopback proxy that makes a Jupyter server feel far away, and can cut the line."""

import asyncio
import threading
from contextlib import suppress


class Proxy:
    """Forwards `port` to `target`, with a round trip of `round_trip` seconds. A context manager."""

    def __init__(self, target, round_trip=0.0):
        self._target = target
        self.round_trip = round_trip
        self.lose = set()  # Directions, "up" and "down", in which data silently vanishes.
        self.down = False  # While it is, every new connection is dropped.
        self._writers = set()
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))

    def __enter__(self):
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def cut(self):
        """Drop every connection. New ones work, and lose nothing."""
        self._loop.call_soon_threadsafe(self._drop_all)

    def _drop_all(self):
        for writer in self._writers:
            writer.transport.abort()
        self.lose = set()

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        self._ready.set()
        await self._stop.wait()
        server.close()
        self._drop_all()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _connect(self, from_browser, to_browser):
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        except ConnectionError:  # The server is restarting.
            to_browser.close()
            return
        self._writers |= {to_browser, to_server}
        if self.down or self._stop.is_set():
            self._drop_all()
        await asyncio.gather(
            self._carry(from_browser, to_server, "up"), self._carry(from_server, to_browser, "down")
        )
        self._writers -= {to_browser, to_server}

    async def _carry(self, reader, writer, direction):
        in_flight = asyncio.Queue()

        async def deliver():
            while item := await in_flight.get():
                await asyncio.sleep(item[0] - self._loop.time())
                if not writer.is_closing():
                    writer.write(item[1])
            writer.close()

        delivery = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await reader.read(1 << 18):
                if direction not in self.lose:
                    in_flight.put_nowait((self._loop.time() + self.round_trip / 2, data))
        in_flight.put_nowait(None)
        await delivery
