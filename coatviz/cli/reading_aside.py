"""Reading files in a second process while this one loads the sampler, which spares `fit` a second."""

import argparse
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection

from coatviz.cli import sources
from coatviz.errors import CoatvizError
from coatviz.runs import batch, kernels
lazy from coatviz.corpus import Corpus


def load(arguments: argparse.Namespace, progress: Callable[[str, float], None]) -> Corpus:
    piped = any(file.startswith(("/dev/", "/proc/")) for file in arguments.files)  # open only here
    # Once this process has paid for its imports, a second one would only repeat them.
    if piped or "pandas" in sys.modules or os.process_cpu_count() == 1:
        return sources.load(arguments, progress)
    context = multiprocessing.get_context("spawn")
    inbox, outbox = context.Pipe(duplex=False)
    options = argparse.Namespace(**vars(arguments) | {"main": None})
    reader = context.Process(target=_read, args=(options, outbox), daemon=True)
    reader.start()
    outbox.close()
    loading = kernels.load(ahead=True)
    try:
        while message := inbox.recv():
            if isinstance(message, Exception):
                raise message
            progress(*message)
        while not (loading.wait(0.02) or loading.is_compiling):  # two threads must not import pandas at once
            pass
        return inbox.recv()
    except EOFError:
        raise CoatvizError("Reading stopped before the end. The computer may be out of memory.") from None
    finally:
        reader.kill()
        reader.join()


def _read(arguments: argparse.Namespace, outbox: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then ends this process
    batch.collect_garbage_rarely()
    try:
        corpus = sources.load(arguments, lambda *step: outbox.send(step))
    except (CoatvizError, OSError, MemoryError) as error:
        outbox.send(error)
    else:
        outbox.send(None)
        outbox.send(corpus)
