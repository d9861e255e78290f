"""The base of the widgets in which the user gives an input."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from ...core import runs, tr
from ...state.commands.controller import Controller
from ...state.current_input import Input
from .attempt import Attempt


class InputControls(QObject):
    """The Try it panel lays its widgets out."""

    finished = Signal()  # `is_unfinished` has become false

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller.state)
        self.controller, self.state = controller, controller.state
        self.parts: list[tuple[QWidget, int]] = []  # each with its share of the height
        self.tools: list[QWidget] = []  # in the heading
        self.preview: QWidget | None = None  # beside the answer's name
        self.sketch: QWidget | None = None  # beside the whole answer
        self.commands: dict[str, Callable[[], None]] = {}  # for the menus: open, paste, undo, clear
        self.doubt = ""  # what to say, in place of the probabilities, of an unfamiliar input

    @property
    def is_unfinished(self) -> bool:
        """Whether the user is in the middle of giving it."""
        return False

    def rebuild(self, run: runs.Run) -> None:
        """Called when the data, its features or the theme have changed."""

    def show_input(self, given: Input) -> None:
        raise NotImplementedError

    def show_attempt(self, attempt: Attempt | None) -> None:
        """Called with each new answer."""

    def fit_width(self, width: int) -> None:
        """Called with the room that its parts have."""

    def take_picture(self, source: Path | QImage) -> None:
        """One that was dropped or pasted."""
        problem = tr(
            "{name} is a picture, and this run was trained on a table.", name=name_of(source)
        )
        self.controller.report_error(problem)

    def take(self, content: QMimeData | None) -> bool:
        """Returns whether there was a picture."""
        if content and content.hasUrls() and content.urls()[0].isLocalFile():
            self.take_picture(Path(content.urls()[0].toLocalFile()))
        elif content and content.hasImage():
            self.take_picture(QImage(content.imageData()))
        else:
            return False
        return True


def name_of(picture: Path | QImage) -> str:
    return picture.name if isinstance(picture, Path) else tr("The pasted picture")
