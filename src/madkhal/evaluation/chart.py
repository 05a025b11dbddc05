"""The comparison chart: a panel for each gold file, and in it a group of bars for each model."""

from collections.abc import Mapping
from pathlib import Path

from madkhal.errors import MadkhalError
from madkhal.extras import require_extra

Percentages = Mapping[str, Mapping[str, Mapping[str, float]]]  # by panel, model and measure

DOTS_PER_INCH = 110
_SUFFIXES = (".png", ".svg", ".pdf")
_COLOURS = ("#bdd7e7", "#6baed6", "#08519c", "#e6550d", "#31a354", "#756bb1")


def check_chart_path(path: Path) -> None:
    """Raise an error if `path` has no image suffix, or if matplotlib is missing."""
    require_extra("charts", "matplotlib")
    if path.suffix.lower() not in _SUFFIXES:
        raise MadkhalError(f"cannot draw {path}: a chart's name ends in {', '.join(_SUFFIXES)}")


def draw_chart(percentages: Percentages, path: Path) -> None:
    """Save `percentages` as a bar chart to `path`."""
    check_chart_path(path)
    from matplotlib.figure import Figure

    models = list(dict.fromkeys(model for panel in percentages.values() for model in panel))
    measures = list(
        dict.fromkeys(name for panel in percentages.values() for row in panel.values() for name in row)
    )
    size_inches = (2.5 + 2.6 * len(percentages), 1.3 + 0.17 * len(models) * (len(measures) + 0.5))
    figure = Figure(size_inches, layout="constrained")
    panels = figure.subplots(1, len(percentages), sharey=True, squeeze=False)[0]
    bar_height = 0.85 / len(measures)
    for axes, (title, panel) in zip(panels, percentages.items(), strict=True):
        for index, measure in enumerate(measures):
            measured_models = [model for model in panel if measure in panel[model]]
            positions = [
                models.index(model) + (index - (len(measures) - 1) / 2) * bar_height
                for model in measured_models
            ]
            values = [panel[model][measure] for model in measured_models]
            bars = axes.barh(
                positions, values, bar_height, label=measure, color=_COLOURS[index % len(_COLOURS)]
            )
            axes.bar_label(bars, fmt="%.1f", padding=2, fontsize=7)
        axes.set_title(title, fontsize=10, parse_math=False)
        axes.set(xlim=(0, 114), xticks=range(0, 101, 25), xlabel="% of words")
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(models)), models, parse_math=False)
    panels[0].set_ylim(len(models) - 0.5, -0.5)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=6, frameon=False)
    figure.savefig(path, dpi=DOTS_PER_INCH)
