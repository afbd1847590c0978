"""Thirty pupils on one Jupyter server, and one kernel that plays all day. Linux only."""

import json
import random
import statistics
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import websocket

import bowling_nb as bn
from tests.benchmarks.reporting import report, spread
from tests.browser.jupyter import Server

PUPILS = 30
GAMES = 100
SECONDS_TO_AIM = (2, 5)  # A ball takes a pupil about this long, roll included.
PATIENCE = 300


class Pupil:
    """Speaks to one kernel through the server, with the messages that the browser sends."""

    def __init__(self, server, seed):
        kernel = server.api("kernels", "POST", {})["id"]
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{server.port}/api/kernels/{kernel}/channels?token={server.token}",
            timeout=PATIENCE,
            http_no_proxy=["127.0.0.1"],
        )
        self._hand = random.Random(seed)
        self.waits = []
        self._send(
            "execute_request", code="import bowling_nb as bn; w = bn.play(); w", silent=False
        )
        self._widget, self._process = self.ask("[w.model_id, __import__('os').getpid()]")
        self._page = self.ask("w._page")

    def close(self):
        self._socket.close()

    def _send(self, kind, **content):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self._socket.send(json.dumps(message | {"channel": "shell"}))

    def _messages(self):
        while True:
            data = self._socket.recv()
            if isinstance(data, bytes):  # A count, that many offsets, the JSON, then the buffers.
                data = data[int.from_bytes(data[4:8], "big") : int.from_bytes(data[8:12], "big")]
            yield json.loads(data)["content"]

    def ask(self, expression):
        asked = {"it": f"__import__('json').dumps({expression}).encode().hex()"}
        self._send("execute_request", code="", silent=True, user_expressions=asked)
        answer = next(found for m in self._messages() if (found := m.get("user_expressions")))
        return json.loads(bytes.fromhex(answer["it"]["data"]["text/plain"].strip("'")))

    def act(self, action, **details):
        request = {"action": action, "id": uuid.uuid4().hex, "turn": self._page["data"]["turn"]}
        start = time.perf_counter()
        data = {"method": "custom", "content": request | details}
        self._send("comm_msg", comm_id=self._widget, data=data)
        states = (message.get("data", {}).get("state", {}) for message in self._messages())
        state = next(state for state in states if "_reply" in state)
        self.waits.append(1000 * (time.perf_counter() - start))
        assert state["_reply"]["error"] == "", state["_reply"]
        self._page = state["_page"]

    def play(self, seconds_to_aim=(0, 0)):
        """Bowl a game. Did the widget end with the very game that the engine gives here?"""
        self.act("new")
        game = bn.arcade.Game()
        while game.card.turn:
            time.sleep(self._hand.uniform(*seconds_to_aim))
            roll = game.throw(self._hand.uniform(-0.3, 0.3), self._hand.random())
            self.act("throw", aim=roll.aim, power=roll.power)
        kept = self._page["data"]["keep"]
        return (kept["code"], kept["score"]) == (game.code, game.card.total)

    def megabytes(self, kind="Rss"):
        lines = Path(f"/proc/{self._process}/smaps_rollup").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{kind}:")) / 1024


def whole_class(server):
    with ThreadPoolExecutor(4) as pool:  # A class does not log in within one second.
        pupils = list(pool.map(lambda seat: Pupil(server, seat), range(PUPILS)))
    with ThreadPoolExecutor(PUPILS) as pool:
        right = sum(pool.map(lambda pupil: pupil.play(SECONDS_TO_AIM), pupils))
    report("Games with the right score", f"{right} of {PUPILS}", "all")
    report(
        "Wait for a roll, all playing at once", spread([w for p in pupils for w in p.waits], "ms")
    )
    report("Memory per kernel, resident", spread([pupil.megabytes() for pupil in pupils], "MB"))
    shares = [pupil.megabytes("Pss") for pupil in pupils]
    report("Memory per kernel, libraries shared", f"mean {statistics.mean(shares):.1f} MB")
    for pupil in pupils:
        pupil.close()
    server.stop_kernels()


def all_day(server):
    live = "len(__import__('ipywidgets').Widget.get_manager_state()['state'])"
    with closing(Pupil(server, 0)) as pupil:
        for game in range(1, GAMES + 1):
            assert pupil.play()
            if game in (1, 10, GAMES // 2, GAMES):
                figure = f"{pupil.megabytes():.1f} MB, {pupil.ask(live)} live widgets"
                report(f"One kernel after {game} games", figure, "no growth")


def main():
    with Server() as server:
        whole_class(server)
        all_day(server)


if __name__ == "__main__":
    main()
