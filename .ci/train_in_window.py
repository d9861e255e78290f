"""Trains the default preset in the installed app's window, and has it read a drawn 7."""

import sys

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from softmax_gui.app import main


def find(name):
    return next(each for each in QApplication.allWidgets() if each.objectName() == name)


def check():
    state = find("runStatus").property("state")
    if state in ("finished", "failed"):
        pad = find("drawingPad")
        start, corner, end = (
            pad.rect().center() + QPoint(*p) for p in [(-30, -45), (30, -45), (-5, 50)]
        )
        QTest.mousePress(pad, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(pad, corner)
        QTest.mouseRelease(pad, Qt.MouseButton.LeftButton, pos=end)
        answer = find("prediction").text()
        print(f"{state} after {find('runStatus').property('batches')} batches; read a {answer}")
        timer.stop()
        application.exit(0 if (state, answer) == ("finished", "7") else 1)


application = QApplication([])
timer = QTimer(interval=100, timeout=check)
timer.start()
QTimer.singleShot(120_000, lambda: application.exit(1))
sys.exit(main(["--pace", "max", "--start"]))
