"""A detached worker: `python -m coatviz.runs RUN`."""

import sys

from coatviz.runs.run import Run
from coatviz.runs.worker import Worker

Worker(Run(sys.argv[1])).work()
