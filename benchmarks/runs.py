"""The waits around the sampler: `python -m benchmarks.runs CORPUS...`."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from coatviz.corpus import Corpus, load_corpus
from coatviz.model import Settings
from coatviz.runs import Run, State
from coatviz.runs.launch import start_run
from coatviz.runs.processes import spare

READING_SECONDS = 6  # how long an analyst looks at the Train page before clicking


def seconds_until(condition: Callable[[], bool], run: Run, since: float) -> float:
    while not condition():
        if not (status := run.status()).state.active and not condition():
            sys.exit(f"The run is {status.state}. {status.message}")
        time.sleep(0.05)
    return time.perf_counter() - since


def begin(corpus: Corpus) -> tuple[Run, float, float]:
    """A default run, when it was asked for, and the seconds until it sampled."""
    asked = time.perf_counter()
    run = start_run(corpus, Settings())
    return run, asked, seconds_until(lambda: run.reported().state is State.RUNNING, run, asked)


def start_only(corpus: Corpus) -> float:
    run, _, seconds = begin(corpus)
    run.delete()
    return seconds


def measure(path: Path, folder: Path) -> dict[str, str]:
    corpus = load_corpus([path])
    os.environ["NUMBA_CACHE_DIR"] = str(folder / "kernels")
    first, later = start_only(corpus), start_only(corpus)

    spare.allowed = True
    spare.prepare()
    time.sleep(READING_SECONDS)
    run, asked, clicked = begin(corpus)
    topics = seconds_until(run.has_result, run, asked)
    verdict = seconds_until(lambda: run.reported().state is State.FINISHED, run, asked)

    asked = time.perf_counter()
    command = [sys.executable, "-m", "coatviz", "fit", str(path), "--out", str(folder / "run"), "--quiet"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    whole, status = time.perf_counter() - asked, Run(folder / "run").status()
    return {
        "first run to its first sweep, with the compile": f"{first:.1f} s",
        "a later run to its first sweep, in a new process": f"{later:.1f} s",
        "dashboard: start to first sweep": f"{clicked:.1f} s",
        "dashboard: start to first topics": f"{topics:.1f} s",
        "dashboard: start to verdict": f"{verdict:.1f} s",
        "`coatviz fit`: file to verdict": f"{whole:.1f} s",
        "of which not sampling (imports, reading, pooling, saving)": f"{whole - status.seconds:.1f} s",
        "million words a second, all chains": f"{(status.words_per_second or 0) / 1e6:.1f}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    columns = {}
    for path in parser.parse_args().corpora:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["COATVIZ_HOME"] = folder
            columns[path.name] = measure(path, Path(folder))
    print(f"| measure | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for name in next(iter(columns.values())):
        print(f"| {name} | {' | '.join(column[name] for column in columns.values())} |")


if __name__ == "__main__":
    main()
