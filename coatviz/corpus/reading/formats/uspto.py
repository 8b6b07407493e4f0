"""USPTO full-text XML from 2005 on: grants and applications, many documents to a file."""

import io
import re
from collections.abc import Callable, Iterator
from typing import Any

from lxml import etree

from coatviz.corpus.reading.formats.nested import table_from_objects
from coatviz.corpus.reading.table import NoRecordsError, Table
from coatviz.errors import CoatvizError

_DECLARATION = re.compile(r"<\?xml\s[^>]{0,200}>")
_PATENTS = ("us-patent-grant", "us-patent-application")
_PADDING = re.compile(r"^([A-Z]*)0+(?=\d)")
_BLOCK = 2**14


def read_xml(name: str, text: io.TextIOBase, tick: Callable[[], None]) -> Table:
    records: list[dict[str, Any]] = []
    for number, document in enumerate(_documents(text), 1):
        tick()
        if "<us-patent-" not in document:  # such as a sequence listing
            continue
        try:
            records += map(_record, _patents(document))
        except etree.XMLSyntaxError as error:
            raise CoatvizError(
                f"{name} has broken XML in document {number}: {error.msg}. Is the download cut short?"
            ) from error
    if not records:
        raise NoRecordsError(
            f"{name} is XML or a web page, but not USPTO full text from 2005 on. If a spreadsheet program "
            "opens it, save it there as .xlsx or CSV."
        )
    return table_from_objects(name, records)


def _documents(text: io.TextIOBase) -> Iterator[str]:
    pending: list[str] = []
    while block := text.read(2**22) + text.readline():
        first, *others = _DECLARATION.split(block)
        pending.append(first)
        for other in others:
            if document := "".join(pending).strip():
                yield document
            pending = [other]
    yield "".join(pending).strip()


def _patents(document: str) -> Iterator[Any]:
    """Each patent's element. The description and claims are nine tenths of a document, and are not parsed."""
    parser = etree.XMLPullParser(
        ("start", "end"),
        tag=(*_PATENTS, "description"),
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
    )
    for start in range(0, len(document), _BLOCK):
        parser.feed(document[start : start + _BLOCK])
        for event, element in parser.read_events():
            if event == "end" and element.tag in _PATENTS:
                yield element
                element.clear()
            elif element.tag == "description" and (root := element.getroottree().getroot()).tag in _PATENTS:
                yield root
                return
    parser.close()


def _record(patent: Any) -> dict[str, Any]:
    def find(path: str) -> list[Any]:
        return patent.xpath(f"(us-bibliographic-data-grant|us-bibliographic-data-application)/{path}")

    # Until DTD 4.3, inventors were listed as applicants.
    inventors = find("*/inventors/inventor/addressbook") or find(
        "*/*/*[@app-type='applicant-inventor']/addressbook"
    )
    classes = find("classifications-cpc/*/classification-cpc") or find("classifications-ipcr/*")
    provisionals = find("us-related-documents/us-provisional-application/document-id")
    return {
        "publication-reference": "".join(map(_number, find("publication-reference/document-id"))),
        "invention-title": _text(find("invention-title")),
        "abstract": _text(patent.xpath("abstract/*[not(self::heading)]") or patent.xpath("abstract")),
        "inventors": [
            _text(_parts(p, "first-name", "middle-name", "last-name", "suffix")) for p in inventors
        ],
        "publication date": _text(find("publication-reference/document-id/date")),
        "assignees": [_text([name]) for name in find("assignees/assignee//orgname")],
        "classes": [_class(symbol) for symbol in classes]
        or [_text([symbol]) for symbol in find("classification-ipc/*[contains(name(), 'classification')]")],
        "application number": "".join(map(_number, find("application-reference/document-id"))),
        "priority numbers": [
            _number(claim) for claim in find("priority-claims/priority-claim") + provisionals
        ],
        "cited patents": [_number(cited) for cited in find("*/*/patcit/document-id")],
    }


def _parts(element: Any, *tags: str) -> list[Any]:
    return [part for tag in tags for part in element.findall(tag)]


def _text(elements: list[Any]) -> str:
    return " ".join("".join(element.itertext()) for element in elements)


def _number(document: Any) -> str:
    parts = {part.tag: part.text or "" for part in document}
    return parts.get("country", "") + _PADDING.sub(r"\1", parts.get("doc-number", "")) + parts.get("kind", "")


def _class(symbol: Any) -> str:
    tags = "section", "class", "subclass", "main-group", "subgroup"
    return "{}{}{}{}/{}".format(*(symbol.findtext(tag, "") for tag in tags))
