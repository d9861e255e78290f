"""Records a real run in the real window, as the README's animation."""

import os
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QEventLoop, QPointF, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy.interpolate import make_interp_spline

from softmax_gui.core.training.setups import PRESETS
from softmax_gui.state.commands.controller import Controller
from softmax_gui.ui.process import sharing_with_threads
from softmax_gui.ui.window import MainWindow

FRAME_MS = 125
THREE = [
    (0.3, 0.2),
    (0.52, 0.13),
    (0.66, 0.28),
    (0.46, 0.47),
    (0.7, 0.66),
    (0.54, 0.86),
    (0.28, 0.8),
]
LEFT = Qt.MouseButton.LeftButton


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def record(window: MainWindow) -> list[Image.Image]:
    frames, pad = [], window.try_panel.controls.pad

    def film(count: int) -> None:
        for _ in range(count):
            wait(FRAME_MS)
            frames.append(Image.fromqpixmap(window.grab()).convert("RGB"))

    QTest.mouseClick(window.training_bar.main, LEFT)
    film(40)
    path = make_interp_spline(np.linspace(0, 1, len(THREE)), THREE)(np.linspace(0, 1, 64))
    points = [(pad.square.topLeft() + QPointF(*at) * pad.square.width()).toPoint() for at in path]
    QTest.mousePress(pad, LEFT, pos=points[0])
    for number, point in enumerate(points):
        QTest.mouseMove(pad, point)
        film(number % 4 == 0)
    QTest.mouseRelease(pad, LEFT, pos=points[-1])
    film(20)
    return frames


with tempfile.TemporaryDirectory() as home:
    os.environ["SOFTMAX_GUI_HOME"] = home
    application = QApplication([])
    with sharing_with_threads():
        window = MainWindow(Controller())
        window.resize(1280, 640)
        window.show()
        window.controller.data.load(PRESETS["digits"])
        while window.controller.state.loading.busy:
            wait(50)
        *earlier, last = record(window)
        window.close()
    # The last frame comes first too, for viewers that show only one.
    out = Path(__file__).parent.parent / "docs" / "window.webp"
    last.save(out, save_all=True, append_images=[*earlier, last], duration=FRAME_MS, quality=60)
