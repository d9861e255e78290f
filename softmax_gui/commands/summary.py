"""Prints the figures of a finished run as tables and sentences."""

import heapq

from ..core import analysis, runs, tr, tr_later, tr_n
from .console import print_table
from .figures import MEASURES, PARTS, Figures

MOST_PRINTED_CLASSES, MOST_PRINTED_FEATURES = 12, 30
HEADINGS = {  # by the start of the figures' keys
    "train": tr_later("Training"),
    "test": tr_later("Test"),
    "reference_train": tr_later("Reference, training"),
    "reference_test": tr_later("Reference, test"),
}
WEIGHT_HEADINGS = {
    "": tr_later("Weights (scaling: {scaling})"),
    "reference_": tr_later("Reference, weights (scaling: {scaling})"),
}


def print_figures(run: runs.Run, figures: Figures) -> None:
    has_reference = "penalised_loss" in figures
    prefixes = ["", "reference_"] if has_reference else [""]  # of each solution's keys
    print(
        tr_n(
            "{name}: {count:,} batch in {seconds:.2f} s",
            "{name}: {count:,} batches in {seconds:.2f} s",
            run.batches,
            name=run.data.title,
            seconds=run.seconds,
        ),
        end="\n\n",
    )
    _print_scores(run, figures, prefixes)
    if figures["test_rows"]:
        _print_test(run, figures)
    if run.has_inflated_probabilities:
        print(tr(analysis.BALANCE_CAVEAT))
    if "cv_folds" in figures:
        _print_folds(run, figures)
    if run.settings.l1:
        zeros, total = figures["zero_weights"], run.model.weights.size
        print(tr("{zeros:,} of {total:,} weights are exactly zero.", zeros=zeros, total=total))
    if has_reference:
        ours, theirs = figures["penalised_loss"], figures["reference_penalised_loss"]
        print(
            tr(
                "Penalised loss: {ours:.6f}, and the reference's {theirs:.6f}",
                ours=ours,
                theirs=theirs,
            )
        )
    if "features" in figures:
        for prefix in prefixes:
            print("\n" + tr(WEIGHT_HEADINGS[prefix], scaling=run.settings.scaling))
            _print_weights(figures, prefix)
        if caveat := run.feature_map.weights_caveat:
            print(caveat)


def _print_test(run: runs.Run, figures: Figures) -> None:
    interval = analysis.interval_text(run.score.accuracy, run.independent_rows)
    print(analysis.split_text(run.data))
    print(tr("The 95 % interval of the test accuracy is {interval}.", interval=interval))
    _print_areas(run, figures, "test")
    if len(run.data.classes) <= MOST_PRINTED_CLASSES:
        columns = (
            run.data.classes,
            figures["confusion"],
            *(
                map(
                    analysis.with_interval, figures[name], figures[f"{name}_intervals"], strict=True
                )
                for name in ("test_recall", "test_precision")
            ),
        )
        table = [
            [name, *map(str, counts), *shares]
            for name, counts, *shares in zip(*columns, strict=True)
        ]
        print()
        print_table(
            [[tr("true \\ answer"), *run.data.classes, tr("recall"), tr("precision")], *table]
        )


def _print_areas(run: runs.Run, figures: Figures, prefix: str) -> None:
    areas = analysis.Areas(*(figures[f"{prefix}_{name}"] for name in analysis.Areas._fields))
    if text := analysis.areas_text(run.data.classes, areas):
        print(text)


def _print_folds(run: runs.Run, figures: Figures) -> None:
    print()
    print(
        tr(
            analysis.FOLDS_SENTENCES["accuracy"],
            count=figures["cv_folds"],
            mean=figures["cv_accuracy"],
            spread=figures["cv_spread"],
        )
    )
    if run.data.is_uneven:
        balanced = {
            "mean": figures["cv_balanced_accuracy"],
            "spread": figures["cv_balanced_spread"],
        }
        print(
            tr(analysis.FOLDS_SENTENCES["balanced_accuracy"], count=figures["cv_folds"], **balanced)
        )
    _print_areas(run, figures, "cv")


def _print_scores(run: runs.Run, figures: Figures, prefixes: list[str]) -> None:
    table = [["", tr("rows"), tr("loss"), tr("accuracy"), tr("balanced accuracy")]]
    for prefix in prefixes:
        for part in PARTS:
            if rows := figures[f"{part}_rows"]:
                loss, *shares = (figures[f"{prefix}{part}_{name}"] for name in MEASURES)
                cells = (
                    f"{rows:,}",
                    f"{loss:.4f}",
                    *(analysis.share_text(share, rows) for share in shares),
                )
                table.append([tr(HEADINGS[prefix + part]), *cells])
    print_table(table if run.data.is_uneven else [line[:-1] for line in table])
    if run.data.is_uneven:
        print(
            tr(
                "Always answering the majority class: {share}",
                share=analysis.share_text(run.data.commonest_class_accuracy, run.data.scored_rows),
            )
        )


def _print_weights(figures: Figures, prefix: str) -> None:
    numbers = [*zip(*figures[f"{prefix}weights"], strict=True), figures[f"{prefix}biases"]]
    *named, bias = zip([*figures["features"], tr("bias")], numbers, strict=True)
    if hidden := max(0, len(named) - MOST_PRINTED_FEATURES):
        named = heapq.nlargest(MOST_PRINTED_FEATURES, named, lambda each: max(map(abs, each[1])))
    table = [[name, *(f"{value:+z.4f}" for value in row)] for name, row in (*named, bias)]
    print_table([["", *figures["classes"]], *table])
    if hidden:
        print(
            tr_n(
                "{count:,} more feature has smaller weights. --json prints them all.",
                "{count:,} more features have smaller weights. --json prints them all.",
                hidden,
            )
        )
