import itertools

import pytest

from ipymines import Minesweeper


class Browser:
    """Stands at the far end of a widget's comm."""

    def __init__(self, widget):
        self.widget = widget
        self.sent = []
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
        with self.widget._presenter.lock:
            return self.widget._presenter.frame()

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
