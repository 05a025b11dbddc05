"""Time every interface beside the fastest peers, and write docs/speed.md. Run it on an idle machine."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import write_inputs
from measurements import check_worker_output, measure_extremes, measure_rows
from page import format_page
from rows import list_rows

DOCS_DIRECTORY = Path(__file__).resolve().parents[2] / "docs"


def parse_source_tree(text: str) -> Path:
    """Return the directory to import madkhal from, given that directory or a clone."""
    for directory in (Path(text, "src"), Path(text)):
        if (directory / "madkhal" / "__init__.py").is_file():
            if any((directory / "madkhal").rglob("*.so")):
                raise argparse.ArgumentTypeError(f"{directory} contains compiled modules")
            return directory.resolve()
    raise argparse.ArgumentTypeError(f"{text} contains neither src/madkhal nor madkhal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the directory that contains plain/ and vowelled/")
    add("--docs", type=Path, default=DOCS_DIRECTORY, help="the directory to write speed.md to")
    add(
        "--uncompiled",
        type=parse_source_tree,
        metavar="PATH",
        help="also time lemmatize_many from this pure-Python source tree",
    )
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary_directory:
        inputs = write_inputs(arguments.data, Path(temporary_directory))
        check_worker_output(inputs.wikipedia_sample.path)
        metrics = measure_rows(list_rows(arguments.uncompiled), inputs)
        extremes = measure_extremes(inputs.wikipedia.path)
    page = format_page(inputs, metrics, extremes)
    print(page)
    (arguments.docs / "speed.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main()
