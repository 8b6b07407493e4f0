"""Making run folders, and finding them again."""

import hashlib
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path

from coatviz.errors import CoatvizError
from coatviz.files import draft_of, read_json, write_json, writing
from coatviz.runs import layout
from coatviz.runs.run import NAME_LIMIT, Run, checksums
from coatviz.runs.status import Request
from coatviz.version import __version__
lazy from coatviz.corpus import save_corpus
lazy from coatviz.corpus.corpus import Corpus
lazy from coatviz.model import MODELS, Settings


def list_runs() -> list[Run]:
    """The dashboard's runs, newest first."""
    runs = [Run(manifest.parent) for manifest in layout.library().glob(f"[!.]*/{layout.MANIFEST}")]
    for link in layout.links().glob("*.json"):
        with suppress(OSError, ValueError, TypeError):
            if (run := Run(read_json(link), link.stem)).exists():
                runs.append(run)
    return sorted(runs, key=lambda run: run.stamp(layout.MANIFEST), reverse=True)


def find_run(reference: str | Path) -> Run:
    """The run in that folder, or else the dashboard's run with that id."""
    run = Run(Path(reference).expanduser())
    if run.path.is_file():
        raise CoatvizError(f"{reference} is a file, and a run is a folder. For a packed run: coatviz unpack")
    if not run.exists():
        run = next((listed for listed in list_runs() if listed.id == str(reference)), run)
    run.require()
    return run


def describe(settings: Settings) -> str:
    """The few words that tell one run on a corpus from another."""
    size = f"{settings.topics} topics" if settings.topics else settings.detail
    return size if settings.model == "infinite" else f"{MODELS[settings.model]}, {size}"


def _slug(name: str) -> str:
    """A part of a name that is safe in a link and on every system."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:32].strip("-") or "run"


def new_path(name: str) -> Path:
    """An unused folder in the library."""
    return layout.library() / f"{_slug(name)}-{uuid.uuid4().hex[:6]}"


def unused_name(name: str) -> str:
    taken = {run.name for run in list_runs()}
    name = name[: NAME_LIMIT - 10]
    return next(free for free in chain([name], (f"{name} ({n})" for n in count(2))) if free not in taken)


def _link(run: Run) -> Run:
    """List a run in the dashboard, wherever it is. It works as well unlisted, if home is read-only."""
    if run.path.parent == layout.library().resolve():
        return run
    run_id = f"{_slug(run.path.name)}-{hashlib.sha256(os.fsencode(run.path)).hexdigest()[:6]}"
    with suppress(OSError, CoatvizError):
        layout.links().mkdir(parents=True, exist_ok=True)
        write_json(layout.links() / f"{run_id}.json", str(run.path))
    return Run(run.path, run_id)


@contextmanager
def new_folder(path: Path, label: str = "") -> Iterator[Path]:
    """A folder to fill, which appears at `path` whole or not at all. Messages call it `label`."""
    draft = draft_of(path)
    try:
        with writing(path):
            draft.mkdir(parents=True)
            yield draft
            check_unused(path)  # another run may have taken it meanwhile
            if path.is_dir():  # an empty folder may be someone's working directory, so it stays
                for file in sorted(draft.iterdir(), key=lambda file: file.name == layout.MANIFEST):
                    file.move_into(path)
            else:
                draft.rename(path)
    except CoatvizError as error:  # the draft's name would mean nothing to the analyst
        raise CoatvizError(str(error).replace(str(draft), str(label or path))) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def check_unused(path: Path) -> None:
    if Run(path).exists():
        raise CoatvizError(f"{path} already holds a run. Resume it, or choose another folder.")
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise CoatvizError(f"{path} already exists and is not an empty folder. Choose another.")


def create_run(
    corpus: Corpus,
    settings: Settings,
    *,
    corpus_name: str = "Patents",
    name: str | None = None,
    path: str | Path | None = None,
    series: str | None = None,
    same_corpus_as: Run | None = None,
) -> Run:
    """Write a run that has not begun, in the library unless `path` is given."""
    name = " ".join((name or "").split()) or unused_name(f"{corpus_name} · {describe(settings)}")
    run = Run(Path(path).expanduser() if path else new_path(corpus_name))
    check_unused(run.path)
    with new_folder(run.path) as folder:
        if same_corpus_as:
            shutil.copytree(same_corpus_as.path / layout.CORPUS, folder / layout.CORPUS)
        else:
            save_corpus(corpus, folder / layout.CORPUS)
        facts = {
            "name": corpus_name,
            "patents": corpus.counts.shape[0],
            "inventors": len(corpus.inventors),
            "files": checksums(folder / layout.CORPUS),
        }
        manifest = {
            "format": layout.FORMAT,
            "version": __version__,
            "created": datetime.now(UTC).isoformat(),
            "series": series,
            "settings": asdict(settings),
            "corpus": facts,
        }
        write_json(folder / layout.NAME, {"name": name[:NAME_LIMIT]})
        write_json(folder / layout.REQUEST, asdict(Request(time=time.time())))
        write_json(folder / layout.MANIFEST, manifest)
    return _link(run)


def name_for_files(files: Sequence[str | Path]) -> str:
    """What to call a corpus read from these files."""
    first = Path(files[0]).absolute().name
    name = re.sub(r"(?<=.)(\.[a-z]\w{1,6}){1,2}$", "", first, flags=re.IGNORECASE)
    return name + (f" and {len(files) - 1} more" if files[1:] else "")
