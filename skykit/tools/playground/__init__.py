"""The playground at `make/`, and the manual at `docs/`, which `--playground` adds to a site."""
