"""A three-way merge of saved values: what two tabs each changed, from a common base, in one value."""

from collections import defaultdict
from typing import Any, NamedTuple

MISSING: Any = object()


def merge(base: Any, ours: Any, theirs: Any) -> Any:
    """Both sides' changes. Where they changed the same entry, ours wins, but a change outlives a removal.

    Our lists and dictionaries are updated in place, so whoever holds one sees the result.
    """
    if _same(base, theirs):
        return ours
    if type(ours) is type(theirs) and type(ours) in (list, dict):
        if type(base) is not type(ours):  # both made it
            if _same(ours, theirs):
                return ours
            base = type(ours)()
        return _merge_lists(base, ours, theirs) if type(ours) is list else _merge_dicts(base, ours, theirs)
    return theirs if ours is MISSING or _same(base, ours) else ours


def _same(first: object, second: object) -> bool:
    """Unlike `==`, it tells 1 from True, and finds NaN the same as itself."""
    return repr(first) == repr(second)


def _merge_dicts(base: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
    keys = theirs | ours if list(ours) == list(base) else ours | theirs
    merged = {key: merge(*(side.get(key, MISSING) for side in (base, ours, theirs))) for key in keys}
    ours.clear()
    ours.update((key, value) for key, value in merged.items() if value is not MISSING)
    return ours


def _merge_lists(base: list[Any], ours: list[Any], theirs: list[Any]) -> list[Any]:
    our_edit, their_edit = _edit(base, ours), _edit(base, theirs)
    merged = []
    for at, item in enumerate([*base, MISSING]):
        merged += their_edit.inserted[at] + our_edit.inserted[at]
        merged.append(merge(item, our_edit.kept.get(at, MISSING), their_edit.kept.get(at, MISSING)))
    ours[:] = [item for item in merged if item is not MISSING]
    return ours


class _Edit(NamedTuple):
    kept: dict[int, Any]  # by its index in the base, what each item has become
    inserted: dict[int, list[Any]]  # by the index in the base that they come before


def _edit(base: list[Any], changed: list[Any]) -> _Edit:
    """A list is a row of slots or a sequence that grows and shrinks: whichever needs fewer steps."""
    from difflib import SequenceMatcher  # slow to load, and needed only when two tabs meet

    before, after = list(map(repr, base)), list(map(repr, changed))
    blocks = [(0, len(before), 0, len(after))]
    steps_by_slot = sum(map(str.__ne__, before, after)) + abs(len(before) - len(after))
    opcodes = SequenceMatcher(None, before, after).get_opcodes()
    if sum(max(i2 - i1, j2 - j1) for tag, i1, i2, j1, j2 in opcodes if tag != "equal") < steps_by_slot:
        blocks = [opcode[1:] for opcode in opcodes]
    edit = _Edit({}, defaultdict(list))
    for start, end, new_start, new_end in blocks:
        edit.kept.update(zip(range(start, end), changed[new_start:new_end], strict=False))
        edit.inserted[end] += changed[new_start + end - start : new_end]
    return edit
