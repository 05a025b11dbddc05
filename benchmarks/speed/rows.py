"""The interfaces and peers that are timed: one row of the page's tables each."""

from pathlib import Path
from typing import NamedTuple

BASIC_FIELDS = "line,start,end,text,lemma,pos,stem,root,segments,confidence,known"


class Row(NamedTuple):
    title: str
    job: str = ""  # a job of job.py; empty for a command
    arguments: tuple[str, ...] = ()  # of the `madkhal` command
    input_suffix: str = ".txt"
    output_suffix: str = ".txt"
    is_slow: bool = False  # not timed on all of Wikipedia
    core_count: int = 1
    import_directory: Path | None = None  # from which to import madkhal, instead of the installed one


def _create_command_row(command: str, title_suffix: str = "", **fields: object) -> Row:
    return Row(title=f"`madkhal {command}`{title_suffix}", arguments=tuple(command.split()), **fields)


BATCH = Row(title="`lemmatize_many`", job="lemmatize_many")
TWO_WORKERS = Row(title="`lemmatize_many`, `workers=2`", job="workers", core_count=2)
SINGLE_CALL = Row(title="`lemmatize`, a call a line", job="lemmatize", is_slow=True)
SIMPLEMMA = Row(title="simplemma: no context, no vowels", job="simplemma")
TEXT_COMMAND = _create_command_row("lemmatize")

HEADLINE_ROWS = (BATCH, SIMPLEMMA, SINGLE_CALL)
QUERY_ROWS = (
    SINGLE_CALL,
    Row(title="`stem`, a call a line", job="stem", is_slow=True),
    Row(title="`analyze`, a call a line", job="analyze", is_slow=True),
    SIMPLEMMA,
    Row(title="Snowball's stemmer, in C", job="snowball"),
)
OTHER_BATCH_ROWS = (
    Row(title="`stem_many`", job="stem_many"),
    Row(title="`terms_many`", job="terms_many"),
    Row(title="`analyze_many`", job="analyze_many", is_slow=True),
    Row(title="`analyze_many`, every field read", job="every_field", is_slow=True),
)
COMMAND_ROWS = (
    TEXT_COMMAND,
    *(_create_command_row(f"lemmatize --format {name}", is_slow=True) for name in ("tsv", "jsonl", "conllu")),
    Row(
        title="`madkhal lemmatize --format tsv`, basic fields",
        arguments=("lemmatize", "--format", "tsv", "--fields", BASIC_FIELDS),
        is_slow=True,
    ),
    *(
        _create_command_row(
            "lemmatize --column text", title_suffix, input_suffix=suffix, output_suffix=suffix, is_slow=True
        )
        for title_suffix, suffix in [(", CSV", ".csv"), (", Parquet", ".parquet")]
    ),
    _create_command_row("stem", is_slow=True),
    _create_command_row("terms", is_slow=True),
    _create_command_row("count", output_suffix=".tsv", is_slow=True),
    _create_command_row("concordance --root درس", output_suffix=".tsv", is_slow=True),
)


def list_rows(uncompiled_directory: Path | None) -> list[Row]:
    """Return the rows in the page's order, with one for the sources in `uncompiled_directory`, if given."""
    batch_rows = [BATCH, TWO_WORKERS]
    if uncompiled_directory is not None:
        title = "`lemmatize_many`, pure Python"
        batch_rows.append(BATCH._replace(title=title, import_directory=uncompiled_directory))
    return [*batch_rows, *OTHER_BATCH_ROWS, *QUERY_ROWS, *COMMAND_ROWS]
