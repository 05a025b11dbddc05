"""Escaping a text as one cell of a CSV or TSV file."""

from typing import Final

FORMULA_PREFIXES: Final = "=+-@"
FORMULA_GUARD: Final = "'"
_LAST_SPECIAL_CODE_POINT: Final[int] = ord(max(FORMULA_PREFIXES + '"'))


def escape_cell(text: str, delimiter: str) -> str:
    """Quote the one-line `text` if `delimiter` requires it, and keep a spreadsheet from evaluating it."""
    if _is_formula(text):
        text = FORMULA_GUARD + text
    # Many TSV readers ignore quotes, and the others interpret one only at the start of a cell.
    has_special_quote = text.startswith('"') if delimiter == "\t" else '"' in text
    if delimiter in text or has_special_quote:
        return '"' + text.replace('"', '""') + '"'
    return text


def escape_tsv_cell(text: str) -> str:
    """Like `escape_cell`, for a `text` without a tab. Only its first character can call for an escape."""
    if not text or ord(text[0]) > _LAST_SPECIAL_CODE_POINT:
        return text
    return escape_cell(text, "\t")


def remove_formula_guard(cell: str) -> str:
    """Return `cell` without the apostrophe that `escape_cell` puts before a formula."""
    text = cell.removeprefix(FORMULA_GUARD)
    return text if _is_formula(text) else cell


def _is_formula(text: str) -> bool:
    return len(text) > 1 and text[0] in FORMULA_PREFIXES
