"""Plotting a stemmer's confusion matrix."""

import math
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from madkhal.evaluation.chart import DOTS_PER_INCH, check_chart_path
from madkhal.evaluation.stems import PADDING_LETTER

MAX_LETTERS = 60
MAX_PANEL_COLUMNS = 2
PANEL_INCHES = 8.5
WHITE_TEXT_THRESHOLD = 0.6  # on the colour scale, which runs from 0 to 1


def draw_confusion_matrices(matrices: Mapping[str, Counter[tuple[str, str]]], path: Path) -> None:
    """Save a panel for each title in `matrices` to `path`: gold letters in rows, predictions in columns."""
    check_chart_path(path)
    from matplotlib.colors import LogNorm
    from matplotlib.figure import Figure

    column_count = min(len(matrices), MAX_PANEL_COLUMNS)
    row_count = math.ceil(len(matrices) / column_count)
    figure = Figure((PANEL_INCHES * column_count, PANEL_INCHES * row_count), layout="constrained")
    for panel_number, (title, confusion) in enumerate(matrices.items(), 1):
        letters = [*_select_frequent_letters(confusion), PADDING_LETTER]
        counts = np.array([[confusion[gold, predicted] for predicted in letters] for gold in letters])
        scale = LogNorm(0.5, max(int(counts.max()), 2))
        axes = figure.add_subplot(row_count, column_count, panel_number)
        axes.imshow(np.ma.masked_equal(counts, 0), cmap="Blues", norm=scale, aspect="auto")
        for (y, x), count in np.ndenumerate(counts):
            if count:
                colour = "white" if np.asarray(scale(count)) > WHITE_TEXT_THRESHOLD else "black"
                axes.text(x, y, str(count), ha="center", va="center", fontsize=6, color=colour)
        labels = [letter or "∅" for letter in letters]
        axes.set_xticks(range(len(letters)), labels, parse_math=False)
        axes.set_yticks(range(len(letters)), labels, parse_math=False)
        axes.set(xlabel="predicted letter (∅: none)", ylabel="gold letter")
        axes.set_title(title, parse_math=False)
    figure.savefig(path, dpi=DOTS_PER_INCH)


def _select_frequent_letters(confusion: Counter[tuple[str, str]]) -> list[str]:
    counts = Counter(letter for cell in confusion.elements() for letter in cell if letter != PADDING_LETTER)
    return sorted(letter for letter, _ in counts.most_common(MAX_LETTERS))
