"""A run as one zip file for a colleague.

The checkpoint stays behind, because compiled code trusts it. A run that is continued after
unpacking samples again from its seed.
"""

import json
import ntpath
import re
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import IO
from zipfile import ZIP_ZSTANDARD, ZipFile, ZipInfo

from coatviz.errors import CoatvizError
from coatviz.files import reading, saving, write_json
from coatviz.runs import layout
from coatviz.runs.library import new_folder, new_path, unused_name
from coatviz.runs.run import Run
from coatviz.runs.status import State, Status

SUFFIX = ".coatviz"
SIZE_LIMIT = 20 * 10**9
_NOTE_LIMIT = 10**8
_PIECE = 2**22
_FILES = (layout.MANIFEST, layout.NAME, layout.REQUEST, layout.EDITS, layout.TRACE, layout.RESULT)
_CORPUS_FILE = re.compile(rf"{layout.CORPUS}/[a-z0-9_]+\.(parquet|npz|json)")
_ASK_AGAIN = "Ask for it to be packed and sent again."


def pack(run: Run, stream: IO[bytes]) -> None:
    """Write the run's patents, result and edits. A run that is still going is packed as paused."""
    goal = State.FINISHED if run.status().state is State.FINISHED else State.PAUSED
    for check in (run.result, run.trace, run.edits, run.check_corpus):
        check()  # the sender should be the one to learn that a part is missing or damaged
    corpus_files = [f"{layout.CORPUS}/{name}" for name in run.manifest["corpus"]["files"]]
    with ZipFile(stream, "w", ZIP_ZSTANDARD, compresslevel=1) as archive:
        for name in (*_FILES, *filter(_CORPUS_FILE.fullmatch, corpus_files)):
            if name == layout.REQUEST:
                archive.writestr(name, json.dumps(asdict(replace(run.request(), goal=goal))))
            elif (run.path / name).exists():
                with (
                    (run.path / name).open("rb") as file,
                    archive.open(name, "w", force_zip64=True) as member,
                ):
                    shutil.copyfileobj(file, member, _PIECE)


def pack_to(run: Run, file: str | Path) -> None:
    """Only a packed run is ever replaced: `pack RUN patents.csv` is a slip."""
    path = Path(file).expanduser()
    if path.is_file() and path.suffix.lower() != SUFFIX and path.stat().st_size:
        raise CoatvizError(f"{file} already exists. Choose another name, ending in {SUFFIX}.")
    with saving(path) as stream:
        pack(run, stream)


def unpack(source: str | Path | IO[bytes], label: str) -> Run:
    """Check a packed run and add it to the library as a new one. `label` names the file in messages."""
    path = new_path(Path(label).stem).resolve()
    with reading(Path(label), f"It is no whole packed run. {_ASK_AGAIN}"):
        archive = ZipFile(source)
    with archive, new_folder(path, label) as folder:
        members = [member for member in archive.infolist() if _belongs(member.filename)]
        _check_size(members, label, folder)
        (folder / layout.CORPUS).mkdir()
        for member in members:
            with (folder / member.filename).open("wb") as file:
                _copy(archive, member, file, label)
        _admit(Run(folder, label))
    return Run(path)


def _belongs(name: str) -> bool:
    """Only these exact names are ever written, so nothing can land outside the new folder."""
    return name in _FILES or (bool(_CORPUS_FILE.fullmatch(name)) and not ntpath.isreserved(name))


def _check_size(members: list[ZipInfo], label: str, folder: Path) -> None:
    size = sum(member.file_size for member in members)
    if layout.MANIFEST not in (member.filename for member in members):
        raise CoatvizError(f"{label} is a zip file, but no packed run. Patent files go on the Corpus page.")
    notes = [member.file_size for member in members if member.filename.endswith(".json")]
    if size > SIZE_LIMIT or max(notes) > _NOTE_LIMIT or len(members) > 100:
        raise CoatvizError(f"{label} is larger than any run: the limit is {SIZE_LIMIT // 10**9} GB unpacked.")
    if size > shutil.disk_usage(folder).free:
        raise CoatvizError(
            f"{label} needs {size // 10**6 + 1:,} MB, and the disk is too full. Free some space."
        )


def _copy(archive: ZipFile, member: ZipInfo, file: IO[bytes], label: str) -> None:
    """Copy piece by piece, so that damage to the zip is told apart from a full disk."""
    with reading(Path(label), _ASK_AGAIN):
        stream = archive.open(member)
    with stream:
        while True:
            with reading(Path(label), _ASK_AGAIN):
                piece = stream.read(_PIECE)
            if not piece:
                return
            file.write(piece)


def _admit(run: Run) -> None:
    """Open every part once, and write the status from what is really there."""
    corpus, result, trace, request = run.corpus(), run.result(), run.trace(), run.request()
    run.settings.check(corpus)
    run.edits()
    with reading(run.path, _ASK_AGAIN):
        documents, terms = corpus.counts.shape
        topics = len(result.tau)
        shapes = [
            (result.topic_words, (topics, terms)),
            (result.pair_topics, (len(corpus.pairs), topics)),
            *((view, (documents, topics)) for view in (result.document_topics, *result.views)),
        ]
        if any(matrix.shape != shape for matrix, shape in shapes):
            raise ValueError("the result is of another corpus")
        finished = request.goal is State.FINISHED
        status = Status(
            State.FINISHED if finished else State.PAUSED,
            sweep=int(result.sweep),
            planned_sweeps=int(result.sweep),
            seconds=float(trace["seconds"].max()) if len(trace) else 0.0,
            converged=bool(result.verdict.converged) if finished else None,
            answers=request.time,
        )
    write_json(run.path / layout.STATUS, asdict(status))
    run.rename(unused_name(run.name))
