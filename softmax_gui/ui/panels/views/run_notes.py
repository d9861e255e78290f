"""Says in a few words how a run differs from the others."""

from collections import defaultdict

from ....core import analysis, runs, tr, tr_later, training
from ....state.commands.controller import Controller
from ...panel import Panel
from ...widgets.layout import row
from ...widgets.text import label

MOST_COMPARED = 2
CHANCE = tr_later(
    "Only {other} is right on {theirs:,} test rows, and only this run on {ours:,}. "
    "That could be chance (p = {p:.2g})."
)
REAL = tr_later(
    "Only {other} is right on {theirs:,} test rows, and only this run on {ours:,}. "
    "That is unlikely to be chance (p = {p:.1g})."
)


def varying_settings(listed: list[runs.Run]) -> dict[str, list[str]]:
    """For each run, the settings that the runs on its data did not all start with.

    Those that tell it from both its neighbours come first, since the list may be cut short.
    """
    by_data, varying = defaultdict(list), {}
    for run in listed:
        by_data[run.data.fingerprint].append(run)
    for alike in by_data.values():
        starts = [vars(run.first_settings) for run in alike]
        names = [name for name in training.SPECS if len({each[name] for each in starts}) > 1]
        for place, run in enumerate(alike):
            near = starts[max(0, place - 1) : place + 2]
            shared = {
                name: [each[name] for each in near].count(starts[place][name]) for name in names
            }
            varying[run.id] = sorted(names, key=shared.__getitem__)
    return varying


def notes_on(run: runs.Run, varying: list[str]) -> list[str]:
    start = run.first_settings
    notes = [tr("pinned")] if run.label.pinned else []
    if varying:
        notes.append(training.describe({name: getattr(start, name) for name in varying}))
    if changed := run.settings.differences(start):
        notes.append(
            tr(
                "then {settings}, by batch {batch:,}",
                settings=training.describe(changed),
                batch=run.events[-1].batch,
            )
        )
    if any(event.labels for event in run.events):
        notes.append(tr("taught"))
    if not run.finished:
        notes.append(tr("to epoch {epoch:.1f}", epoch=run.epoch))
    if run.failure:
        notes.append(tr("diverged"))
    return notes


class DifferenceNote(Panel):
    """Says whether the run on display differs from the ticked ones by more than chance."""

    interval_ms = 2000

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, controller.state.library.changed)
        self.text = label(role="caption", wrap=True)
        self.text.setToolTip(
            tr("McNemar’s exact test, from the two runs’ answers on the same rows")
        )
        self.setLayout(row(self.text))

    def refresh(self) -> None:
        run, data = self.state.current.run, self.state.current.data
        others = self.state.overlaid[-MOST_COMPARED:]
        is_possible = bool(run and run.batches and data and len(data.test) and others)
        self.text.setVisible(is_possible)
        if not (is_possible and run and data):
            return

        def sentence(other: runs.Run) -> str:
            found = analysis.Difference.of(run.model, other.model, data)
            counts = {"ours": found.only_first, "theirs": found.only_second, "p": found.p_value}
            return tr(CHANCE if found.could_be_chance else REAL, other=other.label.title, **counts)

        self.compute(
            (run.latest, others), lambda: "\n".join(map(sentence, others)), self.text.setText
        )
