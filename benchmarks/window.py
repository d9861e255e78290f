"""What a user of the window feels. Run it on a screen, or under xvfb-run.

Lag is the gap between the ticks of a 5 ms timer. A frame is a paint that shows new batches.
"""

import math
import os
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from made_up import save_clusters
from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from timing import print_blas, print_row, seconds

from softmax_gui.core.data.sources import source_for
from softmax_gui.core.runs.recording import Training, new_run
from softmax_gui.core.support.files import home
from softmax_gui.core.training.setups import PRESETS, Setup
from softmax_gui.state.commands.controller import Controller
from softmax_gui.ui.dialogs.import_dialog import ImportDialog
from softmax_gui.ui.panels.views.tabs import VIEWS
from softmax_gui.ui.process import sharing_with_threads
from softmax_gui.ui.window import MainWindow


class Bench(QObject):
    def __init__(self):
        super().__init__()
        self.controller = Controller()
        self.current = self.controller.state.current
        self.window = MainWindow(self.controller)
        self.window.resize(1920, 1080)
        self.window.show()
        self.controller.training.set_pace(math.inf)
        self.frames, self.paints = set(), 0
        self.window.curves.loss.plot.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.paints += 1
            self.frames.add(self.window.training_bar.status.property("batches"))
        return False

    def until(self, condition, action=lambda: None):
        """Runs the window until the condition holds. Returns the lags in milliseconds."""
        loop, ticks = QEventLoop(), [time.perf_counter()]

        def tick():
            ticks.append(time.perf_counter())
            if condition():
                loop.quit()

        timer = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer, timeout=tick)
        timer.start()
        QTimer.singleShot(0, action)
        loop.exec()
        timer.stop()
        return 1000 * np.diff(ticks)

    def wait(self, duration, action=lambda: None):
        end = time.perf_counter() + duration
        return self.until(lambda: time.perf_counter() > end, action)

    def load(self, preset, **chosen):
        setup = PRESETS.get(preset) or Setup(source_for(str(preset)))
        self.controller.data.load(replace(setup, settings=setup.settings | chosen))
        self.until(lambda: not self.controller.state.loading.busy)

    def train(self):
        self.controller.training.train()
        self.until(lambda: self.current.status == "finished")

    def watch(self, duration=3):
        """Frames a second, the 99th percentile of lag, and batches a second."""
        self.frames.clear()
        before = self.current.run.batches
        lags = self.wait(duration)
        speed = (self.current.run.batches - before) / duration
        return len(self.frames) / duration, np.percentile(lags, 99), speed

    def speed_without_window(self, duration=3):
        data = self.current.data
        training = Training(new_run(data, self.controller.state.settings.values), data)
        end = time.perf_counter() + duration
        while time.perf_counter() < end:
            training.advance()
        return training.run.batches / duration


def at_full_pace(bench, name, view, data, **chosen):
    bench.load(data, epochs=0, **chosen)
    bench.window.tabs.open(view)
    alone = bench.speed_without_window()
    bench.controller.training.train()
    frames, lag, speed = bench.watch()
    print_row(name, view, f"{frames:.0f} frames", f"{lag:.1f} ms", f"{speed / alone:.0%} of alone")
    bench.window.tabs.setCurrentIndex(0)


def views(bench):
    for preset in ("digits", "iris"):
        for view in VIEWS:
            at_full_pace(bench, preset, view, preset)


def shapes(bench):
    for size in (1, 4096, 60_000):
        at_full_pace(bench, f"batch {size:,}", "weights", "mnist", batch_size=size)
    for optimizer in ("momentum", "adam"):
        at_full_pace(bench, optimizer, "weights", "mnist", optimizer=optimizer)
    tables = {"5,000 columns": (4000, 5000, 5), "100 classes": (40_000, 256, 100)}
    for name, shape in tables.items():
        table = save_clusters(home() / f"{name}.npz", *shape)
        for view in ("weights", "results", "boundary", "step"):
            at_full_pace(bench, name, view, table)


def move(pad, at, moves):
    moves.append(time.perf_counter())
    QTest.mouseMove(pad, at)


def pen(bench):
    for preset in ("digits", "digits-best"):
        bench.load(preset, epochs=0)
        bench.wait(0.3, bench.controller.training.train)
        pad, moves, read = bench.window.try_panel.controls.pad, [], []
        side = min(pad.width(), pad.height())
        for across in (-0.35, -0.05):  # two digits come before the one that is timed
            ends = [
                pad.rect().center() + QPoint(int(across * side), int(down * side))
                for down in (-0.2, 0.2)
            ]
            QTest.mousePress(pad, Qt.MouseButton.LeftButton, pos=ends[0])
            QTest.mouseRelease(pad, Qt.MouseButton.LeftButton, pos=ends[1])
        middle = pad.rect().center() + QPoint(int(0.3 * side), 0)
        QTest.mousePress(pad, Qt.MouseButton.LeftButton, pos=middle)
        bench.wait(0.1)
        bench.controller.state.input.changed.connect(
            lambda read=read: read.append(time.perf_counter())
        )
        for turn in np.linspace(0, 12, 300):
            at = middle + QPoint(int(side / 9 * np.sin(2 * turn)), int(side / 5 * np.sin(turn)))
            bench.wait(0.015, partial(move, pad, at, moves))
        taken = 1000 * (read - np.array(moves)[np.searchsorted(moves, read) - 1])
        QTest.mouseRelease(pad, Qt.MouseButton.LeftButton)
        median, worst = np.percentile(taken, [50, 99])
        print_row(
            f"Pen to prediction of {len(pad.boxes)} digits while training {preset}",
            f"{median:.1f} ms; 99 % under {worst:.1f} ms",
        )
        pad.clear()


def seek(bench):
    controller = bench.controller
    bench.load("digits", epochs=100)
    bench.train()
    taken = []
    for batch in np.random.default_rng(0).integers(bench.current.run.batches, size=40).tolist():
        arrived = lambda batch=batch: bench.current.run.batches == batch  # noqa: E731
        taken.append(
            bench.until(arrived, lambda batch=batch: controller.training.seek(batch)).sum()
        )
    print_row("Seek in 100 epochs", f"{np.median(taken):.0f} ms; at worst {max(taken):.0f} ms")


def compare(bench):
    controller, starts, ends = bench.controller, [], []
    bench.load("digits")
    controller.settings.set_instant(True)
    for rate in np.geomspace(0.01, 1, 21).tolist():
        change = partial(controller.settings.change, {"learning_rate": rate})
        is_new = lambda rate=rate: bench.current.run.settings.learning_rate == rate  # noqa: E731
        starts.append(
            bench.until(lambda is_new=is_new: is_new() and bench.current.run.batches, change).sum()
        )
        ends.append(starts[-1] + bench.until(lambda: bench.current.status == "finished").sum())
        bench.wait(0.4)
        controller.runs.tick(bench.current.run.id, True)
    controller.settings.set_instant(False)
    controller.training.set_pace(math.inf)
    print_row(
        "Instant mode, to the new curve",
        f"{np.median(starts):.0f} ms; at worst {max(starts):.0f} ms",
    )
    print_row(
        "Instant mode, to ten epochs", f"{np.median(ends):.0f} ms; at worst {max(ends):.0f} ms"
    )
    bench.load("digits", epochs=100)
    controller.training.train()
    frames, lag, _ = bench.watch()
    print_row(
        f"{len(controller.state.overlaid)} runs overlaid",
        f"{frames:.0f} frames a second; 99 % of lag {lag:.0f} ms",
    )
    controller.state.library.tick_only([])


def long_run(bench):
    costs = []
    bench.load("iris", epochs=0)
    curves, start, data = (
        bench.window.curves,
        bench.current.run,
        bench.current.data,
    )
    for batches in (10_000, 10_000_000):
        # A history of the right size and noise, which would take minutes to train for real.
        history = np.zeros(batches + 300 * 40, start.history.dtype)
        history["loss"], history["accuracy"] = np.random.default_rng(0).random((2, len(history)))
        history["samples"] = 16 * np.arange(1, len(history) + 1)
        evaluations = np.zeros(int(200 * np.log(batches)), start.evaluations.dtype)
        evaluations["batches"] = np.geomspace(1, batches, len(evaluations))
        run, taken = replace(start, id=str(batches), evaluations=evaluations), []
        for end in range(batches, len(history), 40):
            latest = replace(run.latest, batches=end, samples=16 * end)
            bench.current.newest = replace(run, history=history[:end], latest=latest)
            taken.append(seconds(lambda: (curves.refresh(), curves.repaint())))
        costs.append(np.median(taken))
    bench.current.show(start, data)
    print_row(
        "Frame after ten million batches, against ten thousand", f"{costs[1] / costs[0]:.2f}×"
    )


def points(bench):
    """From an edit until its run's regions are on the plot."""
    controller = bench.controller
    for kind in ("linear", "polynomial", "splines", "rbf"):
        bench.load("toy:spirals", features=kind)
        plot, taken = bench.window.tabs.open("boundary").plot, []
        for at in np.random.default_rng(0).uniform(-4, 4, (15, 2)):
            bench.wait(0.3)
            edit = partial(
                controller.editors["points"].edit, controller.editors["points"].sheet.added(at, 0)
            )
            old = plot.shading.pixmap().cacheKey()
            taken.append(bench.until(partial(has_new_shading, plot, old), edit).sum())
        print_row(
            f"Painted point to boundary, {kind}",
            f"{np.median(taken):.0f} ms; at worst {max(taken):.0f} ms",
        )


def has_new_shading(plot, old):
    return plot.shading.pixmap().cacheKey() not in (old, 0)


def landscape(bench):
    for epochs in (10, 100):
        bench.window.tabs.open("weights")
        bench.load("digits", epochs=epochs)
        bench.train()
        tabs = bench.window.tabs
        lags = bench.until(
            lambda tabs=tabs: getattr(tabs.views.get("landscape"), "survey", None),
            partial(tabs.open, "landscape"),
        )
        print_row(
            f"Landscape of {epochs} MNIST epochs",
            f"{lags.sum():.0f} ms; longest freeze {lags.max():.0f} ms",
        )
        tabs.open("weights")
        bench.load("iris")
        tabs.open("landscape")


def idle(bench):
    bench.load("digits")
    bench.train()
    bench.wait(1)
    loop, bench.paints, before = QEventLoop(), 0, time.process_time()
    QTimer.singleShot(5000, loop.quit)
    loop.exec()
    print_row(
        "A finished window",
        f"{bench.paints} repaints, {(time.process_time() - before) / 5:.1%} of a core",
    )


def freezes(bench):
    controller, window = bench.controller, bench.window
    table = save_clusters(home() / "wide.csv", 3000, 250, 8)
    bench.load("digits", epochs=300)
    actions = {
        "train": controller.training.train,
        **{f"open {name}": partial(window.tabs.open, name) for name in VIEWS},
        "change the optimizer": partial(controller.settings.change, {"optimizer": "adam"}),
        "fit the reference": controller.analysis.toggle_optimum,
        "rewind": partial(controller.training.seek, 500),
        "branch": controller.training.train,
        "reset": controller.training.reset,
        "compute features": partial(controller.settings.change, {"features": "directions"}),
        "sweep": partial(controller.analysis.sweep, {"l2": [0.0, 0.1]}),
        "dark theme, while sweeping": partial(window.appearance.set_theme, "dark"),
        **{
            f"switch to {name}": partial(controller.data.choose, Setup(source_for(name)))
            for name in ("iris", "breast-cancer", "mnist")
        },
        "import a table": partial(window.files.open, table),
        "load it": lambda: window.findChild(ImportDialog).confirm.click(),
        "train on it": controller.training.train,
        "light theme": partial(window.appearance.set_theme, "light"),
        "larger text": window.appearance.toggle_large_text,
        "usual text": window.appearance.toggle_large_text,
    }
    worst = {name: bench.wait(1.5, action).max() for name, action in actions.items()}
    ranked = sorted(worst, key=worst.get, reverse=True)[:6]
    print_row("Longest freezes", ", ".join(f"{name} {worst[name]:.0f} ms" for name in ranked))
    window.tabs.setCurrentIndex(0)
    controller.analysis.cancel_sweep()


def million(bench):
    bench.load(save_clusters(home() / "million.npz", 1_000_000, 50, 2), epochs=3)
    tabs, worst = bench.window.tabs, {}
    worst["train"] = bench.wait(1.5, bench.controller.training.train).max()
    for name in VIEWS:
        worst[name] = bench.wait(1.5, partial(tabs.open, name)).max()
    results = tabs.open("results")
    for page in results.pages:
        worst[page.title] = bench.wait(1.5, partial(results.open_page, page)).max()
    questions = bench.window.try_panel.questions.tabs
    for number in (1, 2, 0):
        worst[questions.tabText(number)] = bench.wait(
            1, partial(questions.setCurrentIndex, number)
        ).max()
    worst["folds"] = bench.wait(4, partial(bench.controller.analysis.cross_validate, 5)).max()
    bench.controller.analysis.cancel_folds()
    ranked = sorted(worst, key=worst.get, reverse=True)[:5]
    print_row(
        "Longest freezes on a million rows",
        ", ".join(f"{name} {worst[name]:.0f} ms" for name in ranked),
    )


def soak(bench):
    """Ten minutes at full pace and 500 resets. It runs only when it is named, and only on Linux."""

    def megabytes():
        return (
            int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        )

    controller = bench.controller
    bench.load("digits", epochs=0)
    for _ in range(5):
        for _ in range(100):
            bench.wait(0.06, partial(controller.training.reset, True))
        kept = sum(run.nbytes for run in controller.state.library.runs.values()) / 1e6
        print_row("After 100 more resets", f"{megabytes():.0f} MB, of which {kept:.0f} MB of runs")
    for _ in range(5):
        frames, lag, _ = bench.watch(120)
        run = bench.current.run
        print_row(
            f"After {run.batches:,} batches",
            f"{megabytes():.0f} MB, of which {run.nbytes / 1e6:.0f} MB of this run",
            f"{frames:.0f} frames a second",
            f"{lag:.0f} ms",
        )


PARTS = {
    part.__name__: part
    for part in (
        views,
        shapes,
        pen,
        seek,
        compare,
        points,
        landscape,
        long_run,
        idle,
        freezes,
        million,
    )
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SOFTMAX_GUI_HOME"] = scratch
        application = QApplication([])
        print_blas()
        with sharing_with_threads():
            bench = Bench()
            for name in sys.argv[1:] or PARTS:
                (PARTS | {"soak": soak})[name](bench)
            bench.window.close()
