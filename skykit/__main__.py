"""`python -m skykit`, for where the `skykit` command is not on the path."""

import sys

from skykit.tools.cli import main

sys.exit(main())
