"""The confusion matrix and the reliability plot, a panel a system."""

from collections.abc import Mapping
from io import BytesIO

import numpy as np
from matplotlib.figure import Figure

from borneout.lab.evaluation.calibration import calibration_error, reliability
from borneout.lab.evaluation.measures import Outcomes


def confusion_png(systems: Mapping[str, Outcomes]) -> bytes:
    figure = Figure(figsize=(5.2 * len(systems), 3.8), layout="constrained")
    for place, (system, outcomes) in enumerate(systems.items(), 1):
        axes = figure.add_subplot(1, len(systems), place)
        matrix = outcomes.confusion()
        labels, verdicts = list(matrix), list(next(iter(matrix.values())))
        counts = np.array([list(row.values()) for row in matrix.values()])
        shares = counts / counts.sum(axis=1, keepdims=True)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for (row, column), count in np.ndenumerate(counts):
            colour = "white" if shares[row, column] > 0.6 else "black"
            axes.text(column, row, str(count), ha="center", va="center", color=colour)
        axes.set_xticks(range(len(verdicts)), [verdict.replace("_", "\n", 1).replace("_", " ") for verdict in verdicts])
        axes.set_yticks(range(len(labels)), [label.replace("_", "\n", 1).replace("_", " ") for label in labels])
        axes.set(title=system, xlabel="verdict", ylabel="gold label")
    return _png(figure)


def reliability_png(systems: Mapping[str, Outcomes]) -> bytes:
    figure = Figure(figsize=(4.4 * len(systems), 4.6), layout="constrained")
    for place, (system, outcomes) in enumerate(systems.items(), 1):
        axes = figure.add_subplot(1, len(systems), place)
        confidence, right = outcomes.confidence[outcomes.counted], outcomes.right[outcomes.counted]
        counts, sureness, accuracy = reliability(confidence, right)
        axes.plot([0, 1], [0, 1], "--", color="grey", linewidth=1, label="perfect calibration")
        areas = 8 + 600 * counts / counts.sum()
        axes.scatter(sureness, accuracy, areas, alpha=0.7)
        for count, area, x, y in zip(counts, areas, sureness, accuracy, strict=True):
            above = (0, 3 + area**0.5 / 2)
            axes.annotate(f"{count:.0f}", (x, y), xytext=above, textcoords="offset points", ha="center")
        title = f"{system}: calibration error {calibration_error(confidence, right):.1%}"
        axes.set(title=title, xlim=(0, 1.08), ylim=(-0.04, 1.12))
        axes.set(xlabel="mean confidence of a bin (with its number of rows)", ylabel="share right")
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), frameon=False)
    return _png(figure)


def _png(figure: Figure) -> bytes:
    image = BytesIO()
    figure.savefig(image, format="png", dpi=120)
    return image.getvalue()
