"""Where the user tries the model: on a drawing, a picture or a form."""

import io
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QMimeData, QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from ....core import data, features, readers, runs, tr
from ....state.commands.controller import Controller
from ....state.current_input import Input
from ...dialogs.file_dialogs import ask_for_path, picture_files
from ...theme import GAP
from ...widgets.controls import tool
from ...widgets.feature_picture import byte_picture
from ...widgets.keys import key_text
from ...widgets.layout import card, column, holder, put_in_tab_order, row, scrolling
from ...widgets.pictures import to_image
from ...widgets.shown_input import ShownInput
from ...widgets.text import label
from ..panel import Panel
from .answer import Answer
from .attempt import Attempt
from .flower import FLOWER_COLUMNS, Flower
from .form import Form
from .pad import Box, Pad
from .questions import Questions


class TryPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.pad = Pad()
        self.pad.drawn.connect(self._take_drawing)
        self.pad.lifted.connect(self.follow_now)
        self.pad.picked.connect(controller.input.choose_digit)
        self.form: Form | None = None
        self.form_area, self.flower = scrolling(holder(row())), Flower()
        self.range_note = label(role="warning", wrap=True)
        self.example = tool(
            tr("Fill from a test example"), "", controller.input.try_random_example, "shuffle"
        )
        self.open = tool(
            tr("Open a picture"),
            tr("Open a picture ({keys})", keys=key_text("Ctrl+P")),
            self.ask_for_picture,
            "picture",
        )
        self.undo = tool(
            tr("Undo"),
            tr("Undo the last stroke ({keys})", keys=key_text("Ctrl+Z")),
            self.pad.undo,
            "undo",
        )
        self.clear = tool(
            tr("Clear"),
            tr("Clear the pad ({keys})", keys=key_text("Ctrl+Backspace")),
            self.pad.clear,
            "erase",
        )
        self.clear.setObjectName("clearPad")
        self.answer, self.questions = Answer(controller.training.train), Questions(controller)
        self.why = self.questions.why
        self.answer.taught.connect(controller.teaching.teach)
        self._pictures: features.ImageFeatures | None = (
            None  # the feature map, if it takes pictures
        )
        self._from_pad: object = None  # the input, or the number, that the pad's content gave
        self._example = Input()  # the picture on the pad, if it is to be drawn on
        self._every_x = np.empty(0)
        self._shown_input: object = None
        self._encoded: ShownInput | None = None
        self._reading = controller.new_task()
        tools = self.example, self.open, self.undo, self.clear
        heading = row(label(tr("Try it"), "heading"), None, *tools, spacing=0)
        # These two take all the height that they can use, and the rest share what is left.
        inputs = (self.pad, 1), (self.form_area, 1), self.range_note
        self._answer_and_flower = row((self.answer, 2), (self.flower, 1))
        layout = column(
            heading, *inputs, self._answer_and_flower, self.questions, margin=12, spacing=4
        )
        self.setLayout(row(card(layout)))
        self.form_area.hide()
        self.flower.hide()
        self.range_note.hide()
        self.state.input.changed.connect(self.follow_now)

    def rebuild(self, run: runs.Run) -> None:
        data, feature_map = self.state.current.data, run.feature_map
        self._pictures = feature_map if isinstance(feature_map, features.ImageFeatures) else None
        self._offer_form(_form_columns(run))
        self._shown_input = object()  # so that it is shown again
        noun = data.dataset.noun if data else ""
        self.answer.rebuild(
            run.data.classes, self._pictures, "digit" if run.model.reads_numbers else noun
        )
        self.why.rebuild(run.data.classes, self._pictures)
        self.pad.drawable = bool(self._pictures and self._pictures.ink)
        self.undo.setVisible(self.pad.drawable)
        invitation = tr("Draw a digit or a number") if noun == "digit" else tr("Draw here")
        self.pad.invitation = invitation if self.pad.drawable else tr("Drop a picture here")
        text = (
            tr("Fill from a test example")
            if run.data.test_rows
            else tr("Fill from a training example")
        )
        self.example.setEnabled(data is not None)
        for show in (self.example.setText, self.example.setToolTip, self.example.setAccessibleName):
            show(text)
        styles = Qt.ToolButtonStyle
        style = styles.ToolButtonTextOnly if self.form else styles.ToolButtonIconOnly
        self.example.setToolButtonStyle(style)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 34 + 3 * GAP)

    def refresh(self) -> None:
        run, given = self.state.current.run, self.state.input.whole
        self._show_input(given)
        attempt = None
        if not run or not run.batches:
            self.answer.show_instead(tr("Not trained yet."))
        elif not self._encoded:
            self.answer.show_instead(tr("No input yet."))
        else:
            attempt = Attempt.of(run.model, given, self._encoded, self._every_x)
            self.answer.display(attempt, self.state.can_teach, not self.pad.is_drawing)
        self.answer.offer_training(
            bool(run and not run.batches and self._encoded and self.state.current.data)
        )
        self.questions.display(attempt)
        self.pad.show_boxes(_boxes(attempt, self.pad.is_drawing) if attempt else [], given.digit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.pad.setMaximumHeight(max(self.pad.minimumHeight(), self.width() - 3 * GAP))
        is_tall, ways = self.height() > 50 * self.fontMetrics().height(), QBoxLayout.Direction
        self._answer_and_flower.setDirection(ways.TopToBottom if is_tall else ways.LeftToRight)
        self._answer_and_flower.setStretch(0, 0 if is_tall else 2)

    def ask_for_picture(self) -> None:
        ask_for_path(self, tr("Open a picture"), self.try_picture, picture_files())

    def paste(self) -> None:
        if not self.take(QGuiApplication.clipboard().mimeData()):
            self.controller.report_error(tr("There is no picture on the clipboard."))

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
        if not (run := self.state.current.run):
            return

        def read(_: object) -> tuple[features.Written, np.ndarray]:
            name = source.name if isinstance(source, Path) else tr("The pasted picture")
            picture = readers.read_picture(
                source if isinstance(source, Path) else _as_file(source), name
            )
            shown = readers.resized(picture, (picture.height, picture.width, 3))
            return run.model.read(picture, name), shown

        def done(result: tuple[features.Written, np.ndarray]) -> None:
            if (now := self.state.current.run) and now.feature_map == run.feature_map:
                self.pad.show_picture(to_image(result[1]))
                self._set_written(result[0])

        self._reading.start(read, done)

    def _offer_form(self, columns: tuple[features.FittedColumn, ...]) -> None:
        """In place of the pad, if there are columns."""
        if columns != (self.form.columns if self.form else ()):
            self.form = Form(columns) if columns else None
            self.form_area.setWidget(self.form or holder(row()))
            if self.form:
                self.form.edited.connect(self.controller.input.set)
                put_in_tab_order(self.form, after=self.example)
        self.form_area.setVisible(bool(columns))
        self.form_area.setMaximumHeight(self.form.sizeHint().height() + GAP if self.form else 0)
        self.flower.setVisible(tuple(each.name for each in columns) == FLOWER_COLUMNS)
        for each in (self.pad, self.open, self.clear):
            each.setVisible(not columns)

    def _show_input(self, given: Input) -> None:
        if (values := given.values) is self._shown_input:
            return
        self._shown_input, seen, run = values, None, self.state.current.run
        self._encoded = (
            ShownInput.average_of(run.feature_map, values[None])
            if run and values is not None
            else None
        )
        if run and self._encoded:
            written = given.written
            self._every_x = (
                run.feature_map.transform(written.pictures) if written else self._encoded.x[None]
            )
        if self.form and values is not None:
            self.form.show_values(values)
            self.flower.display(values)
        elif values is None or (given.written or values) is not self._from_pad:
            self._from_pad, self._example = None, given
            self.pad.show_picture(None if values is None else to_image(values), not given.written)
        if self._pictures and values is not None:
            seen = byte_picture(self._pictures, self._pictures.extract(values[None])[0])
        self.answer.seen.display(seen)
        self.answer.given.display(to_image(values) if seen and values is not None else None)
        self.range_note.setText(self.form.range_note() if self.form else "")
        self.range_note.setVisible(bool(self.range_note.text()))

    def _take_drawing(self) -> None:
        pictures, strokes, run = self._pictures, self.pad.stroke_arrays(), self.state.current.run
        if not (pictures and run and pictures == run.feature_map):
            return
        if self.pad.is_editing and (base := self._example.values) is not None:
            self._from_pad = edited = pictures.drawn_over(base, strokes)
            self.pad.show_edited(to_image(edited))
            self.controller.input.set(edited, self._example.label, bool(strokes))
        elif not (strokes and pictures.ink):
            self.controller.input.set(None)
        else:
            written = run.model.read_strokes(strokes)
            # The digit under the pen is the one that is explained.
            middles = (written.boxes[:, :2] + written.boxes[:, 2:]) / 2
            self._set_written(
                written, int(np.hypot(*(middles - strokes[-1].mean(axis=0)).T).argmin())
            )

    def _set_written(self, written: features.Written, digit: int = 0) -> None:
        if written.lines[1:]:
            self._from_pad = written
            self.controller.input.set_written(written, digit)
        else:
            self._from_pad = picture = written.pictures[0]
            self.controller.input.set(picture)


def _boxes(attempt: Attempt, is_drawing: bool) -> list[Box]:
    corners = attempt.given.written.boxes.tolist() if attempt.given.written else []
    return [
        Box(
            QRectF(QPointF(*box[:2]), QPointF(*box[2:])),
            attempt.names[n],
            n in attempt.strange and not is_drawing,
        )
        for n, box in enumerate(corners)
    ]


def _form_columns(run: runs.Run) -> tuple[features.FittedColumn, ...]:
    """A form for points covers the sheet, and so need not be made again after each edit."""
    if run.data.source.editor != "points":
        return run.feature_map.columns
    return tuple(features.FittedColumn(name, 0, -data.REACH, data.REACH) for name in "xy")


def _as_file(image: QImage) -> io.BytesIO:
    buffer = QBuffer()
    image.save(buffer, "PNG", 100)  # type: ignore[call-overload]
    return io.BytesIO(buffer.data().data())
