from coatviz.cli import run

raise SystemExit(run())
