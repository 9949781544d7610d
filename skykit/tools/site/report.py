"""What a build tells the maker about the files and packages that it publishes."""

from collections import defaultdict

from skykit.tools.contents.selection import PublishedFiles
from skykit.tools.site.python.wheels import PackageWheel, installed_version

MOST_LEFT_OUT = 8  # that are named without `--list`


def taken_lines(selection: PublishedFiles, *, every_file: bool = False) -> list[str]:
    """By folder, two levels deep, with the sizes that the files have in the project."""
    sizes: dict[str, list[int]] = defaultdict(list)
    for name, path in selection.taken.items():
        folder = "".join(f"{part}/" for part in name.split("/")[:-1][:2])
        sizes[name if every_file or not folder else folder].append(path.stat().st_size)
    rows = [
        _row(sum(found), name, _files(len(found)) if name.endswith("/") else "")
        for name, found in sorted(sizes.items())
    ]
    return ["From the project:", *rows]


def left_out_lines(selection: PublishedFiles, *, every_file: bool = False) -> list[str]:
    rows = [f"  {name} ({why})" for name, why in selection.left_out.items()]
    if not every_file and len(rows) > MOST_LEFT_OUT:
        rows[MOST_LEFT_OUT:] = [f"  and {len(rows) - MOST_LEFT_OUT} more, which `build --list` names"]
    return ["Left out, unless the project's `include` names them:", *rows] if rows else []


def package_lines(wheels: list[PackageWheel]) -> list[str]:
    rows = []
    for wheel in wheels:
        installed = installed_version(wheel.name)
        note = "" if installed in ("", wheel.version) else f"in place of the {installed} that is installed"
        rows.append(_row(len(wheel.data), f"{wheel.name} {wheel.version}", note))
    return ["Packages:", *rows] if rows else []


def _row(size: int, name: str, note: str) -> str:
    amount = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"
    return f"{amount:>10}  {name}{note and f' ({note})'}"


def _files(count: int) -> str:
    return "1 file" if count == 1 else f"{count} files"
