"""`coatviz inspect`: what is read from files, what is left out, and why."""

import argparse
import json
import sys
import textwrap
from typing import Any

from coatviz.cli import sources
from coatviz.cli.watching import watch
lazy from coatviz.analysis.csv import write_csv
lazy from coatviz.corpus.reading.mapping import Plan

_FIGURES = {
    "records": "Records read",
    "mentions": "Names on them",
    "kept": "Records kept",
    "patents": "Patents modelled (a family counts once)",
    "inventors": "Inventors",
    "pairs": "Pairs",
    "tokens": "Words",
    "terms": "Distinct words and phrases",
    "citations": "Citations inside the corpus",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sources.add_arguments(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print the figures as JSON")
    add("--mentions", action="store_true", help="print CSV: each name, and the inventor it resolved to")
    add("--left-out", action="store_true", help="print CSV: each row left out, and why")


def main(arguments: argparse.Namespace) -> None:
    with watch(quiet=not sys.stderr.isatty()) as progress:
        corpus, plans = sources.load_with_plans(arguments, progress.step)
    if arguments.mentions or arguments.left_out:
        table = corpus.mentions if arguments.mentions else corpus.left_out
        write_csv(table, sys.stdout.buffer, mark=False)
        return
    summary = corpus.summary() | {"tables": [_described(plan) for plan in plans]}
    print(json.dumps(summary, indent=2, ensure_ascii=False) if arguments.json else _report(summary))


def _described(plan: Plan) -> dict[str, Any]:
    return {
        "name": plan.table.name,
        "vendor": plan.table.vendor.name,
        "rows": len(plan.table.cells),
        "columns": plan.columns,
        **({"separator": plan.separator, "name_order": plan.name_order} if plan.has_inventors else {}),
    }


def _report(summary: dict[str, Any]) -> str:
    sections = []
    for table in summary["tables"]:
        lines = {role: ", else ".join(headers) for role, headers in table["columns"].items()}
        lines |= {key: table[key] for key in ("separator", "name_order") if key in table}
        vendor = f" from {table['vendor']}" if table["vendor"] else ""
        heading = f"{table['name']}: {table['rows']:,} rows{vendor}"
        sections.append([heading, *(f"  {role:<14}{value}" for role, value in lines.items())])
    figures = {label: summary[key] for key, label in _FIGURES.items() if summary[key] or key != "citations"}
    counted = {"Corpus": figures, "Languages": summary["languages"], "Left out": summary["left_out"]}
    for heading, counts in counted.items():
        sections.append([heading, *([f"{n:>11,}  {label}" for label, n in counts.items()] or ["  Nothing"])])
    if notes := summary["notes"]:
        sections.append(
            [
                "Notes",
                *(textwrap.fill(note, 100, initial_indent="- ", subsequent_indent="  ") for note in notes),
            ]
        )
    return "\n\n".join("\n".join(section) for section in sections)
