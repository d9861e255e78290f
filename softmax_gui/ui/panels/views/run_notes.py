"""Says in a few words how a run differs from the others."""

from collections import defaultdict

from ....core import runs, tr, training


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
