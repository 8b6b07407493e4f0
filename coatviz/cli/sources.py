"""The options of every command that reads patent files."""

import argparse

from coatviz.corpus.options import CorpusOptions
from coatviz.corpus.reading.choices import DATE_ORDERS, NAME_ORDERS, SEPARATORS, typed_list
lazy from coatviz.corpus import Corpus, build_corpus
lazy from coatviz.corpus.people.thesaurus import read_thesaurus
lazy from coatviz.corpus.reading import memory
lazy from coatviz.corpus.reading.mapping import Plan, checked
lazy from coatviz.corpus.reading.read import Progress, plan_tables, read_tables, records_from, silent, within


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="exports, folders or zips, read together")
    add = parser.add_argument_group("columns, where the guess is wrong").add_argument
    add(
        "--column",
        action="append",
        default=[],
        type=_role_and_header,
        metavar="ROLE=HEADER",
        help="such as inventors=Team, or abstract= for none; may be repeated",
    )
    add("--separator", metavar="SEP", help=f"between names: {'  '.join(SEPARATORS)}")
    add("--name-order", choices=NAME_ORDERS)
    add("--date-order", choices=DATE_ORDERS, help="for dates such as 01/02/2024")
    add("--remember", action="store_true", help="use these for the next file with the same headers")
    add = parser.add_argument_group("words, names and families").add_argument
    add("--stop-words", default="", metavar="WORDS", help="more words or phrases to drop, between commas")
    add("--min-patents", type=int, metavar="N", help="drop words found in fewer patents")
    add("--max-share", type=float, metavar="S", help="drop words found in more than this share (0 to 1)")
    add(
        "--thesaurus", metavar="FILE", help="a VOSviewer thesaurus of names, in place of your saved decisions"
    )
    add("--no-families", action="store_true", help="count each member of a patent family")


def _role_and_header(text: str) -> tuple[str, str]:
    role, equals, header = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError("write it as ROLE=HEADER, such as inventors=Team")
    return role.strip().lower().replace("-", "_"), header


def load(arguments: argparse.Namespace, progress: Progress | None = None) -> Corpus:
    return load_with_plans(arguments, progress or silent)[0]


def load_with_plans(arguments: argparse.Namespace, progress: Progress) -> tuple[Corpus, list[Plan]]:
    options = CorpusOptions(
        stop_words=typed_list(arguments.stop_words),
        min_patents=arguments.min_patents,
        max_share=arguments.max_share,
        families=not arguments.no_families,
        thesaurus=read_thesaurus(arguments.thesaurus) if arguments.thesaurus else None,
    )
    given = {key: getattr(arguments, key) for key in ("separator", "name_order", "date_order")}
    mapping = dict(arguments.column) | {key: value for key, value in given.items() if value}
    tables = read_tables(arguments.files, within(progress, 0, 0.15))
    plans = plan_tables(tables, mapping)
    records = records_from(plans, within(progress, 0.15, 0.25))
    for table in tables if arguments.remember and mapping else ():
        memory.remember(table, checked(mapping, tables))
    return build_corpus(records, options, within(progress, 0.25, 1)), plans
