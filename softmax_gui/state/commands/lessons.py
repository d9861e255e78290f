"""Going through a lesson."""

from functools import partial

from ...core import training
from ..app_state import AppState
from .data import DataCommands


class LessonCommands:
    def __init__(self, state: AppState, data: DataCommands) -> None:
        self._state, self._data = state, data
        state.chosen.changed.connect(self._end_if_left)

    def begin(self, lesson: training.Lesson) -> None:
        self.end()
        first = next(iter(lesson.steps.values()))
        self._data.load(first, train=True, loaded=partial(self._state.lesson.set, lesson))

    def take_step(self, step: training.Setup) -> None:
        state, run = self._state, self._state.current.newest
        if run and run.batches and state.chosen.setup in self._steps():
            state.library.tick(run.id, True)  # so that the steps can be compared
        self._data.load(step, train=True)

    def end(self) -> None:
        self._state.lesson.set(None)
        self._state.library.untick_all()

    def _steps(self) -> list[training.Setup]:
        lesson = self._state.lesson.open
        return list(lesson.steps.values()) if lesson else []

    def _end_if_left(self) -> None:
        """Going back to one of its runs does not end it, but a preset or other data does."""
        setup, steps = self._state.chosen.setup, self._steps()
        if (
            setup
            and steps
            and (setup.origin in training.PRESETS or setup.source != steps[0].source)
        ):
            self.end()
