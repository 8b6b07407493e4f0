from coatviz.cli import main

raise SystemExit(main())
