"""How a word's spelling departs from the dictionary's, in the letters that writers confuse."""

from typing import Final

# From the slightest to the gravest: a name, the letters written and the letters expected.
SPELLING_EDITS: Final = [
    ("none", "", ""),
    ("hamza omitted", "ا", "أإآ"),
    ("ى for ي", "ى", "ي"),
    ("ي for ى", "ي", "ى"),
    ("ه for ة", "ه", "ة"),
    ("hamza added", "أإ", "ا"),
    ("hamza on another alef", "أإآ", "أإآ"),
    ("hamza on another seat", "أآءؤئ", "أإآءؤئ"),
    ("ة for ه", "ة", "ه"),
    ("madda added", "آ", "ا"),
    ("impossible", "", ""),
]
NO_EDIT: Final = 0
MAX_TYPING_EDIT: Final = 4  # the gravest edit that hasty typing alone explains
IMPOSSIBLE_EDIT: Final = 10

_EDIT_BY_LETTERS: Final = {
    written + expected: edit
    for edit, (_, written_letters, expected_letters) in reversed(list(enumerate(SPELLING_EDITS)))
    for written in written_letters
    for expected in expected_letters
}


def find_spelling_edit(written: str, expected: str) -> int:
    """Return the gravest edit between the letters `written` and the equally many letters `expected`."""
    gravest_edit = NO_EDIT
    if written != expected:
        for index in range(len(written)):
            if ord(written[index]) != ord(expected[index]):
                edit = _EDIT_BY_LETTERS.get(written[index] + expected[index], IMPOSSIBLE_EDIT)
                gravest_edit = max(gravest_edit, edit)
    return gravest_edit
