"""A process of its own for work that may never end, or may crash: users' queries and files.

An engine's own timeout misses work within one expression, and the readers of files have none.
"""

import importlib
import math
import operator
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NamedTuple

import psutil

from kg.errors import KgError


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

    def call[T](self, limits: Limits, function: Callable[..., T], *arguments: Any) -> T:
        request = pickle.dumps((os.getcwd(), function, arguments))  # noqa: PTH109
        with self._turn:
            try:
                assert self._process.stdin
                _send(self._process.stdin, request)
                self._receive(None)  # it has started, so the clock can
                answer: T | Exception = pickle.loads(self._watch(limits))
            except BaseException as error:
                self.close()
                self._start()
                if isinstance(error, EOFError | OSError | psutil.NoSuchProcess):
                    raise StoppedError("crash") from None
                raise
        if isinstance(answer, MemoryError):
            raise StoppedError("memory")
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, self._module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the caller
        )
        assert self._process.stdout
        self._messages = _listen(self._process.stdout)
        self.close = weakref.finalize(self, _stop, self._process)

    def _receive(self, seconds: float | None) -> bytes:
        if (message := self._messages.get(timeout=seconds)) is None:
            raise EOFError
        return message

    def _watch(self, limits: Limits) -> bytes:
        process = psutil.Process(self._process.pid)

        def used() -> Limits:
            return Limits(process.memory_info().rss, time.monotonic(), sum(process.cpu_times()[:2]))

        before = used()
        while True:
            with suppress(queue.Empty):
                return self._receive(0.05)
            spent = map(operator.sub, used(), before, strict=False)
            memory, *times = map(operator.gt, spent, limits, strict=False)
            if memory or any(times):
                raise StoppedError("memory" if memory else "time")


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _listen(
    pipe: IO[bytes], at_end: Callable[[], object] = lambda: None
) -> queue.SimpleQueue[bytes | None]:
    """The pipe's messages, and then None. Only a thread can wait for a pipe on every system."""
    messages: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()

    def forward() -> None:
        with pipe, suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                messages.put(pickle.load(pipe))
        at_end()
        messages.put(None)

    threading.Thread(target=forward, daemon=True).start()
    return messages


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()


def _serve(module: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints is no answer
    requests = _listen(os.fdopen(os.dup(sys.stdin.fileno()), "rb"), lambda: os._exit(0))
    with suppress(ImportError):  # the call that needs it says why
        importlib.import_module(module)
    while request := requests.get():
        folder, function, arguments = pickle.loads(request)
        os.chdir(folder)
        _send(answers, b"started")
        try:
            answer = function(*arguments)
        except (KgError, OSError, MemoryError) as error:
            answer = error
        _send(answers, pickle.dumps(answer))


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve(sys.argv[1])
    os._exit(0)
