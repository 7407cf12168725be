"""How Python steers Excel during a click: one order at a time, which vba/ChessTab.bas obeys.

The click runs in a thread, which waits while Excel obeys. Each order goes out as the answer to a
call from the VBA, so Python never holds an object of Excel's, and Excel is free to call our
functions between two orders.
"""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any

from xlrating.errors import XlratingError

Order = tuple[object, ...]
"""A verb that the VBA's `Obey` knows, and its arguments."""


class ExcelError(XlratingError):
    """Excel could not obey an order. It is raised where the order was given, in Excel's words."""


class Orders:
    """The orders of one click, and Excel's answers."""

    def __init__(self, work: Callable[["Orders"], None]) -> None:
        self._orders: SimpleQueue[Order | Exception | None] = SimpleQueue()
        self._answers: SimpleQueue[tuple[object, str]] = SimpleQueue()
        Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[["Orders"], None]) -> None:
        try:
            work(self)
        except Exception as error:
            self._orders.put(error)
        else:
            self._orders.put(None)

    def give(self, *order: object) -> Any:
        """Have Excel obey an order, and return its answer. Only the click's thread calls this."""
        self._orders.put(order)
        answer, failure = self._answers.get()
        if failure:
            raise ExcelError(failure)
        return answer

    def answer(self, answer: object, failure: str) -> None:
        """Pass on Excel's answer to the last order, or its reason for failing."""
        self._answers.put((answer, failure))

    def next(self) -> Order | None:
        """Wait for the next order. None means that the click is over."""
        order = self._orders.get()
        if isinstance(order, Exception):
            raise order
        return order
