"""Where the user tries the model: on a drawing, a picture or a form."""

import io
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage, QResizeEvent

from ...control.controller import Controller
from ...control.task import Task
from ...core import FittedColumn, ImagePipeline, Run, TablePipeline, read_picture, resized
from ..dialogs.file_dialogs import PICTURE_FILES, ask_for_path
from ..panel import Panel
from ..theme import GAP
from ..widgets.controls import tool
from ..widgets.layout import card, column, holder, put_in_tab_order, row, scrolling
from ..widgets.pictures import to_image
from ..widgets.text import label
from .answer import Answer
from .form import Form
from .pad import Pad
from .why import Why


class TryPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.pad = Pad()
        self.pad.drawn.connect(self._take_drawing)
        self.form: Form | None = None
        self.form_area = scrolling(holder(row()))
        self.range_note = label(role="warning", wrap=True)
        self.example = tool("Fill from a test example", "", self._take_example, "shuffle")
        self.open = tool(
            "Open a picture", "Open a picture (Ctrl+P)", self.ask_for_picture, "picture"
        )
        self.undo = tool("Undo", "Undo the last stroke (Ctrl+Z)", self.pad.undo, "undo")
        self.clear = tool("Clear", "Clear the pad (Ctrl+Backspace)", self.pad.clear, "erase")
        self.clear.setObjectName("clearPad")
        self.answer, self.why = Answer(controller), Why(controller)
        self._from_pad: np.ndarray | None = None
        self._examples_taken = 0
        self._reading = Task(controller)
        self._reading.failed.connect(controller.failed)
        tools = self.example, self.open, self.undo, self.clear
        heading = row(label("Try it", "heading"), None, *tools, spacing=0)
        inputs = (self.pad, 1), (self.form_area, 1), self.range_note
        layout = column(heading, *inputs, self.answer, self.why, margin=12)
        layout.addStretch(0)  # takes what a square pad leaves over
        self.setLayout(row(card(layout)))
        self.form_area.hide()
        self.range_note.hide()
        controller.probe_changed.connect(self._show_probe)

    @property
    def _images(self) -> ImagePipeline | None:
        run = self.controller.run
        return run.pipeline if run and isinstance(run.pipeline, ImagePipeline) else None

    def rebuild(self, run: Run) -> None:
        data = self.controller.data
        self._offer_form(run.pipeline.columns if isinstance(run.pipeline, TablePipeline) else ())
        self.pad.drawable = bool(self._images and self._images.ink)
        self.undo.setVisible(self.pad.drawable)
        noun = data.dataset.noun if data else "example"
        invitation = "Draw a digit" if noun == "digit" else "Draw here"
        self.pad.invitation = invitation if self.pad.drawable else "Drop a picture here"
        text = f"Fill from a {run.data.scored_on.lower()} {noun}"
        self.example.setEnabled(data is not None)
        for show in (self.example.setText, self.example.setToolTip, self.example.setAccessibleName):
            show(text)
        styles = Qt.ToolButtonStyle
        style = styles.ToolButtonTextOnly if self.form else styles.ToolButtonIconOnly
        self.example.setToolButtonStyle(style)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 34 + 3 * GAP)
        if self.form and self.controller.probe is None:
            self.controller.set_probe(np.array([each.typical for each in self.form.columns]))
        else:
            self._show_probe()

    def refresh(self) -> None:
        """Its parts follow the controller themselves."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pad.setMaximumHeight(max(self.pad.minimumHeight(), self.width() - 3 * GAP))

    def ask_for_picture(self) -> None:
        ask_for_path(self, "Open a picture", self.try_picture, PICTURE_FILES)

    def paste(self) -> None:
        if not self.take(QGuiApplication.clipboard().mimeData()):
            self.controller.failed.emit("There is no picture on the clipboard.")

    def take(self, content: QMimeData | None) -> bool:
        """Tries a pasted or dropped picture. Returns whether there was one."""
        if content and content.hasUrls() and content.urls()[0].isLocalFile():
            self.try_picture(Path(content.urls()[0].toLocalFile()))
        elif content and content.hasImage():
            self.try_picture(QImage(content.imageData()))
        else:
            return False
        return True

    def try_picture(self, source: Path | QImage) -> None:
        if not (pipeline := self._images):
            self.controller.failed.emit("This run is on a table, so it cannot read pictures.")
            return

        def read(_: object) -> tuple[np.ndarray, np.ndarray]:
            name = source.name if isinstance(source, Path) else "The pasted picture"
            picture = read_picture(source if isinstance(source, Path) else _as_file(source), name)
            shown = resized(picture, (picture.height, picture.width, 3))
            return pipeline.from_picture(picture, name), shown

        def done(result: tuple[np.ndarray, np.ndarray]) -> None:
            if self._images is pipeline:
                self._from_pad, shown = result
                self.pad.show_picture(to_image(shown))
                self.controller.set_probe(self._from_pad)

        self._reading.start(read, done)

    def _offer_form(self, columns: tuple[FittedColumn, ...]) -> None:
        """In place of the pad, if there are columns."""
        if columns != (self.form.columns if self.form else ()):
            self.form = Form(columns) if columns else None
            self.form_area.setWidget(self.form or holder(row()))
            if self.form:
                self.form.edited.connect(self.controller.set_probe)
                put_in_tab_order(self.form, after=self.example)
        self.form_area.setVisible(bool(columns))
        for each in (self.pad, self.open, self.clear):
            each.setVisible(not columns)

    def _show_probe(self) -> None:
        probe = self.controller.probe
        if self.form and probe is not None:
            self.form.show_values(probe)
        elif probe is None or probe is not self._from_pad:
            self._from_pad = None
            self.pad.show_picture(None if probe is None else to_image(probe))
        self.range_note.setText(self.form.range_note() if self.form else "")
        self.range_note.setVisible(bool(self.range_note.text()))

    def _take_drawing(self) -> None:
        if (pipeline := self._images) and not pipeline.ink:
            self.controller.set_probe(None)
        elif pipeline:
            strokes = self.pad.stroke_arrays()
            self._from_pad = pipeline.from_strokes(strokes) if strokes else None
            self.controller.set_probe(self._from_pad)

    def _take_example(self) -> None:
        if data := self.controller.data:
            self._examples_taken += 1
            own = data.scored.index[data.scored.index < len(data.dataset.labels)]
            random = np.random.default_rng(self._examples_taken)
            self.controller.try_example(int(random.choice(own)))


def _as_file(image: QImage) -> io.BytesIO:
    buffer = QBuffer()
    image.save(buffer, "PNG", 100)  # type: ignore[call-overload]
    return io.BytesIO(buffer.data().data())
