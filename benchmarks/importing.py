"""From file to corpus, against scikit-learn's CountVectorizer on the text alone.

python -m benchmarks.importing FILE...
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path

lazy from sklearn.feature_extraction.text import CountVectorizer

lazy from coatviz.corpus import CorpusOptions, load_corpus
lazy from coatviz.corpus.reading import read_records


def measure(task: str, path: str) -> dict[str, float]:
    """Only coatviz's time includes importing its libraries and reading the file."""
    if task == "peer":
        table = read_records(path).table
        texts, vectorizer = (table["title"] + " " + table["abstract"]).tolist(), CountVectorizer()
    wall, processor = time.perf_counter(), time.process_time()
    if task == "peer":
        records = vectorizer.fit_transform(texts).shape[0]
    else:
        records = load_corpus(path, options=CorpusOptions(thesaurus=())).tallies["records"]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {
        "records": records,
        "wall": time.perf_counter() - wall,
        "processor": time.process_time() - processor,
        "gigabytes": peak / 1e9,
    }


def in_new_process(task: str, path: str) -> dict[str, float]:
    command = [sys.executable, "-m", "benchmarks.importing", path, "--task", task]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def report(paths: list[str]) -> None:
    print(
        "| file | records | coatviz, s | CountVectorizer, s | ratio | ratio of CPU time | peak memory, GB |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for path in paths:
        ours, peer = in_new_process("coatviz", path), in_new_process("peer", path)
        print(
            f"| {Path(path).name} | {ours['records']:,} | {ours['wall']:.1f} | {peer['wall']:.1f} "
            f"| {ours['wall'] / peer['wall']:.2f} | {ours['processor'] / peer['processor']:.2f} "
            f"| {ours['gigabytes']:.2f} |"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--task", choices=["coatviz", "peer"], help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.task:
        print(json.dumps(measure(arguments.task, arguments.files[0])))
    else:
        report(arguments.files)
