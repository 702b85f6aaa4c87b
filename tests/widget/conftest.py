import itertools
import threading

import pytest
from ipywidgets.widgets.widget import _put_buffers

from ipymines import Minesweeper
from ipymines.widget._worker import THREAD_NAME
from tests.support.player import until


class Browser:
    """Stands at the far end of a widget's comm."""

    def __init__(self, widget):
        self.widget = widget
        self.sent = []
        self._first = widget.get_state()["_frame"]
        self._numbers = itertools.count(1)
        widget.comm.send = lambda data, buffers=None: self.sent.append((data, buffers))

    def deliver(self, content):
        data = {"method": "custom", "content": content}
        self.widget._handle_msg({"content": {"data": data}, "buffers": []})

    def message(self, kind, /, **fields):
        envelope = {"page": "p", "view": "a", "deal": self.widget._presenter.deal, "time": 0}
        return {"type": kind, "seq": next(self._numbers), **envelope, **fields}

    def send(self, kind, /, **fields):
        self.deliver(self.message(kind, **fields))

    @property
    def frame(self):
        """The last frame that was sent, once none is held back."""
        presenter = self.widget._presenter
        until(lambda: presenter._throttle._timer, None)
        with presenter.lock:
            for data, buffers in reversed(self.sent):
                if "_frame" in data.get("state", ()):
                    _put_buffers(data["state"], data["buffer_paths"], buffers)
                    return data["state"]["_frame"]
        return self._first

    def wait_for_workers(self):
        """Wait until no widget has work in hand, and return the frame."""
        until(lambda: [t for t in threading.enumerate() if t.name == THREAD_NAME], [])
        return self.frame

    @property
    def replies(self):
        return [data["content"] for data, _ in self.sent if data["method"] == "custom"]


@pytest.fixture
def show():
    """Makes a widget and its browser, and closes it afterwards."""
    widgets = []

    def make(*arguments, **options):
        widgets.append(Minesweeper(*arguments, **options))
        return widgets[-1], Browser(widgets[-1])

    yield make
    for widget in widgets:
        widget.close()
    until(lambda: [t for t in threading.enumerate() if t.name == THREAD_NAME], [])


class Gate:
    """Holds up the threads that call it, until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def __call__(self):
        self.reached.set()
        assert self.opened.wait(30)

    def before(self, function):
        def gated(*arguments, **options):
            self()
            return function(*arguments, **options)

        return gated


@pytest.fixture
def gate(show):
    gate = Gate()
    yield gate
    gate.opened.set()
