"""`coatviz paper`: the paper's Table 2, Table 3 and Figure 2, on the sample."""

import argparse
from pathlib import Path

from coatviz.analysis.csv import to_csv
from coatviz.analysis.paper_tables import table_2, table_3
from coatviz.analysis.stored import open_analysis
from coatviz.cli.compare import add_run_arguments, shared_settings, wait_for
from coatviz.cli.watching import watch
from coatviz.corpus import load_sample
from coatviz.figures.comparison import perplexity_by_topics
from coatviz.files import atomic_write, writing
from coatviz.runs import comparison
from coatviz.runs.library import check_unused
from coatviz.runs.status import count_range


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, default="paper", metavar="FOLDER", help="a new or empty one (default: paper)"
    )
    add_run_arguments(parser, comparison.TESTS)


def main(arguments: argparse.Namespace) -> None:
    shared, folder = shared_settings(arguments), arguments.out
    with writing(folder):
        check_unused(folder)
        folder.mkdir(parents=True, exist_ok=True)
    with watch(arguments.quiet) as progress:
        runs = comparison.start_comparison(
            load_sample(), "The paper's experiment", shared, arguments.topics, arguments.hold_out
        )
        wait_for(runs, progress)
    analysis, scores = open_analysis(runs[0]), comparison.scores(runs)
    tables = {"table-2": table_2(analysis), "table-3": table_3(analysis), "figure-2": scores}
    files = {f"{name}.csv": to_csv(table) for name, table in tables.items()}

    corpus, verdict = analysis.corpus, analysis.result.verdict
    print(f"{corpus.counts.shape[0]:,} abstracts and {len(corpus.inventors):,} inventors")
    print(f"Infinite coAT: {count_range(*verdict.major_topics)} major topics. {verdict.summary}")
    for test, rows in scores.groupby("held_out", sort=False):
        print(f"Held-out {test}: {comparison.finding(rows)}")
        files[f"figure-2-{test}.html"] = perplexity_by_topics(rows, test).to_html().encode()
    for name, content in files.items():
        with atomic_write(folder / name) as stream:
            stream.write(content)
    print(f"Saved in {folder}: {', '.join(files)}")
