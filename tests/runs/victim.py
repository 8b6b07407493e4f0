"""A worker that saves after every round, so that a kill often lands inside a write."""

from coatviz.runs import Run, worker
from coatviz.runs.launch import resume
from coatviz.sampling.fit import compile_kernels

compile_kernels()  # once in the fork server, so that each victim starts at once


def work(folder, sampling):
    worker.CHECKPOINT_SECONDS = worker._REPORT_SECONDS = worker._PATIENCE = 0
    worker._DRAFT_SECONDS = worker._WAITED_DRAFT_SECONDS = 0

    resume(Run(folder), lambda status: status.state == "running" and sampling.send(status.sweep))
