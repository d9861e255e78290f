"""The pad, on which the user draws or drops a picture."""

import io
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from ....core import analysis, data, features, readers, runs, tr
from ....state.commands.controller import Controller
from ....state.current_input import Input
from ...dialogs.file_dialogs import ask_for_path, picture_files
from ...widgets.controls import key_text, tool
from ...widgets.layout import column, holder, row
from ...widgets.pictures import Thumbnail, to_image
from ...widgets.text import label
from ..attempt import Attempt
from ..input_controls import InputControls, name_of
from .pad import Box, Pad
from .painter import FEATURE_DESCRIPTIONS, PicturePainter

MOST_DIGITS_BESIDE_PICTURES = 3


class PictureInput(InputControls):
    preview: QWidget

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.pad = pad = Pad()
        pad.drawn.connect(self._take_drawing)
        pad.lifted.connect(self._finish)
        pad.picked.connect(controller.input.choose_digit)
        self.open = tool(
            tr("Open a picture"),
            tr("Open a picture ({keys})", keys=key_text("Ctrl+P")),
            self._ask,
            "picture",
        )
        self.undo = tool(
            tr("Undo"),
            tr("Undo the last stroke ({keys})", keys=key_text("Ctrl+Z")),
            pad.undo,
            "undo",
        )
        self.clear = tool(
            tr("Clear"),
            tr("Clear the pad ({keys})", keys=key_text("Ctrl+Backspace")),
            pad.clear,
            "erase",
        )
        self.clear.setObjectName("clearPad")
        self.given = Thumbnail(tr("The input, at the size of the training pictures"), 44)
        self.seen = Thumbnail(tr("What the model gets"), 44)
        given, seen = (
            column(row(None, picture, None), label(text, "caption"), spacing=0)
            for picture, text in ((self.given, tr("As given")), (self.seen, tr("Model gets")))
        )
        self.preview = holder(row(given, label("→", "muted"), seen, spacing=0))
        self.parts, self.tools = [(pad, 1)], [self.open, self.undo, self.clear]
        self.commands = {
            "open": self._ask,
            "paste": self._paste,
            "undo": pad.undo,
            "clear": pad.clear,
        }
        self._pictures: features.pictures.PictureFeatures | None = None
        self._content = object()  # stands for what is on the pad, as the origin of its inputs
        self._example = Input()  # the picture on the pad, if it is to be drawn on
        self._shown: object = None
        self._previewed: object = None
        self._reading = controller.new_task()

    @property
    def is_unfinished(self) -> bool:
        return self.pad.is_drawing

    def rebuild(self, run: runs.Run) -> None:
        assert isinstance(run.feature_map, features.pictures.PictureFeatures)
        self._pictures, self._shown, self._previewed = run.feature_map, object(), object()
        are_digits = features.pictures.are_digits(run.data.classes)
        self.doubt = (
            tr("That does not look like a digit.")
            if are_digits
            else tr("That is unlike the training pictures.")
        )
        description = tr(FEATURE_DESCRIPTIONS[run.feature_map.method])
        self.seen.setToolTip(tr("What the model gets. {features}.", features=description))
        self.pad.drawable = bool(run.feature_map.ink)
        self.undo.setVisible(self.pad.drawable)
        is_ours = are_digits and isinstance(run.data.source, data.BuiltIn)
        invitation = tr("Draw a digit or a number") if is_ours else tr("Draw here")
        self.pad.invitation = invitation if self.pad.drawable else tr("Drop a picture here")

    def show_input(self, given: Input) -> None:
        if (values := given.values) is self._shown:
            return
        self._shown = values
        if given.origin is not self._content:
            self._content, self._example = object(), given
            self.pad.show_picture(None if values is None else to_image(values), not given.written)

    def show_attempt(self, attempt: Attempt | None) -> None:
        ready = self.state.input.ready
        encoded, digit = ready.encoded, ready.digit
        if (encoded, digit) != self._previewed:
            self._previewed, given, seen = (encoded, digit), None, None
            if isinstance(encoded, features.pictures.EncodedPictures):
                given = to_image(encoded.inputs[digit])
                seen = PicturePainter(encoded.feature_map).unscaled(encoded.unscaled[digit])
            self.given.display(given)
            self.seen.display(seen)
        has_room = not attempt or len(attempt.names) <= MOST_DIGITS_BESIDE_PICTURES
        self.preview.setVisible(bool(encoded) and has_room)
        self.pad.show_boxes(_boxes(attempt, self.pad.is_drawing) if attempt else [], digit)

    def fit_width(self, width: int) -> None:
        self.pad.setMaximumHeight(max(self.pad.minimumHeight(), width))

    def take_picture(self, source: Path | QImage) -> None:
        if not ((run := self.state.current.run) and (pictures := self._pictures)):
            return

        def read(_: object) -> tuple[features.Written, np.ndarray]:
            name = name_of(source)
            picture = readers.read_picture(
                source if isinstance(source, Path) else _as_file(source), name, white=pictures.white
            )
            shown = readers.resized(picture, (picture.height, picture.width, 3))
            return pictures.inputs_in(picture, name, run.data.classes), shown

        def done(result: tuple[features.Written, np.ndarray]) -> None:
            if (now := self.state.current.run) and now.feature_map == pictures:
                self.pad.show_picture(to_image(result[1]))
                self.controller.input.take(_input_of(result[0], self._content))

        self._reading.start(read, done)

    def _ask(self) -> None:
        ask_for_path(self.pad, tr("Open a picture"), self.take_picture, picture_files())

    def _paste(self) -> None:
        if not self.take(QGuiApplication.clipboard().mimeData()):
            self.controller.report_error(tr("There is no picture on the clipboard."))

    def _finish(self) -> None:
        """The manual promises programs an answer as soon as the pen lifts."""
        self.controller.input.wait()
        self.finished.emit()

    def _take_drawing(self) -> None:
        pictures, strokes, run = self._pictures, self.pad.stroke_arrays(), self.state.current.run
        if not (pictures and run and pictures == run.feature_map):
            return
        framing = pictures.framing
        if framing and self.pad.is_editing and (base := self._example.values) is not None:
            edited = framing.drawn_over(base, strokes)
            self.pad.show_edited(to_image(edited))
            self.controller.input.take(
                Input(edited, self._example.label, bool(strokes), origin=self._content)
            )
        elif framing and strokes:
            self.controller.input.read(partial(_read_strokes, run.model, strokes, self._content))
        else:
            self.controller.input.set(None)


def _read_strokes(model: runs.Model, strokes: list[np.ndarray], origin: object) -> Input:
    """The digit under the pen is the one that is explained."""
    written, encoded = analysis.pictures.read_strokes(model, strokes)
    middles = (written.boxes[:, :2] + written.boxes[:, 2:]) / 2
    digit = int(np.hypot(*(middles - strokes[-1].mean(axis=0)).T).argmin())
    return _input_of(written, origin, digit)._replace(encoded=encoded)


def _input_of(written: features.Written, origin: object, digit: int = 0) -> Input:
    number = written if written.lines[1:] else None
    return Input(written.inputs[digit], written=number, digit=digit, origin=origin)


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


def _as_file(image: QImage) -> io.BytesIO:
    buffer = QBuffer()
    image.save(buffer, "PNG", 100)  # type: ignore[call-overload]
    return io.BytesIO(buffer.data().data())
