"""A process of its own for work that may never end, or may crash: users' queries and files.

The engine's own timeout misses work within one expression, and the readers of files have none.
"""

import importlib
import math
import operator
import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, TypeVar

import psutil

from kg.errors import KgError

T = TypeVar("T")


class StoppedError(Exception):
    """Its one argument says why: time, memory or crash."""


class Limits(NamedTuple):
    memory: int  # bytes, beyond what the process had
    seconds: float = math.inf
    processor_seconds: float = math.inf  # unlike the clock, the same on a busy machine


class Worker:
    """It starts at once, and imports `module` meanwhile. A stopped one is replaced."""

    def __init__(self, module: str) -> None:
        self._module, self._turn = module, threading.Lock()
        self._start()

    def call(self, limits: Limits, function: Callable[..., T], *arguments: Any) -> T:
        with self._turn:
            try:
                self._pipe.send((function, arguments))
                self._pipe.recv()  # it has started, so the clock can
                self._watch(limits)
                answer: T | Exception = self._pipe.recv()
            except BaseException as error:
                self.close()
                self._start()
                if isinstance(error, EOFError | ConnectionError | psutil.NoSuchProcess):
                    raise StoppedError("crash") from None
                raise
        if isinstance(answer, MemoryError):
            raise StoppedError("memory")
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        self._pipe, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(theirs.fileno()), self._module],
                stdin=subprocess.PIPE,
                pass_fds=[theirs.fileno()],
                start_new_session=True,  # Ctrl-C is for the caller
            )
        self.close = weakref.finalize(self, _stop, self._process)

    def _watch(self, limits: Limits) -> None:
        process = psutil.Process(self._process.pid)

        def used() -> Limits:
            return Limits(process.memory_info().rss, time.monotonic(), sum(process.cpu_times()[:2]))

        before = used()
        while not self._pipe.poll(0.05):
            spent = map(operator.sub, used(), before)
            memory, *times = map(operator.gt, spent, limits)
            if memory or any(times):
                raise StoppedError("memory" if memory else "time")


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.communicate()


def _serve(pipe: Connection) -> None:
    importlib.import_module(sys.argv[2])
    while True:
        function, arguments = pipe.recv()
        pipe.send(None)
        try:
            answer = function(*arguments)
        except (KgError, OSError, MemoryError) as error:
            answer = error
        pipe.send(answer)


def _end_with_caller() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_caller, daemon=True).start()
    try:
        _serve(Connection(int(sys.argv[1])))
    except (EOFError, ConnectionError):
        os._exit(0)
