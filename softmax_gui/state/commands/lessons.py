"""Going through a lesson: setting each step up, and checking its goal."""

import math
from functools import partial
from pathlib import Path

from ...core import UserError, analysis, lessons, runs, support, tr, training
from ..app_state import AppState
from ..task import Task
from .data import DataCommands
from .inputs import InputCommands


class LessonCommands:
    def __init__(self, state: AppState, data: DataCommands, commands: InputCommands) -> None:
        self._state, self._data, self._input = state, data, commands
        self._checking = Task(state)
        self._arranged: object = None  # what the run on display was set up for
        self._source: object = None  # the key of that data
        state.chosen.changed.connect(self._end_if_left)
        state.loading.changed.connect(self._end_if_not_loaded)
        for signal in (state.current.changed, state.input.changed, state.folds.changed):
            signal.connect(self._check_goal)

    def open_file(self, path: Path) -> None:
        try:
            self.begin(lessons.load_lesson(path))
        except UserError as error:
            self._state.messages.failed.emit(str(error))

    def begin(self, lesson: lessons.Lesson) -> None:
        """Where the student stopped, or from the start if they reached the end."""
        step = self._state.lesson.record_of(lesson).step
        self._arranged = None
        self._go_to(lesson, step if step < len(lesson.steps) - 1 else 0)

    def move(self, steps: int) -> None:
        if lesson := self._state.lesson.open:
            self._go_to(
                lesson, min(max(self._state.lesson.record.step + steps, 0), len(lesson.steps) - 1)
            )

    def answer(self, text: str) -> None:
        if (lesson := self._state.lesson).open:
            lesson.update(answers=lesson.record.answers | {lesson.key("question"): text})

    def end(self) -> None:
        self._state.lesson.go_to(None)
        self._state.library.tick_only([])
        self._state.current.set_pace(math.inf if self._state.instant.is_on else None)

    def save_as(self, view: lessons.View, path: Path) -> None:
        state = self._state
        if prepared := state.current.data:
            settings = state.settings.values
            saved = tr("Saved {name}. Edit its texts in any text editor.", name=path.name)
            state.saving.enqueue(
                lambda _: lessons.save_lesson(prepared, settings, view, path),
                lambda _: state.messages.noted.emit(saved),
            )

    def _go_to(self, lesson: lessons.Lesson, number: int) -> None:
        state, step, setup = self._state, lesson.steps[number], lesson.setups[number]
        state.lesson.go_to(lesson, number)
        state.current.set_pace(step.pace)
        wanted = setup, step.beside, step.train
        if wanted == self._arranged and state.current.data and not state.loading.busy:
            self._point_out(step)
            return
        self._arranged = None

        def others(prepared: training.TrainingData, progress: support.Progress) -> list[runs.Run]:
            pairs = (
                training.set_up(prepared.dataset, setup.settings | each, progress)
                for each in step.beside
            )
            return [
                run
                for own, settings in pairs
                for run in analysis.train_each(own, [settings], progress)
            ]

        def loaded() -> None:
            self._arranged, self._source = wanted, state.chosen.setup and state.chosen.setup.key[0]
            self._point_out(step)

        self._data.load(setup, step.train, loaded, beside=others)

    def _point_out(self, step: lessons.Step) -> None:
        if step.example:
            self._input.try_random_example()
        self._state.lesson.announce_arranged()

    def _check_goal(self) -> None:
        state, lesson, step = self._state, self._state.lesson.open, self._state.lesson.step
        run, data = state.current.run, state.current.data
        if not (step and (goal := step.goal) and run and data and run.batches and self._arranged):
            return
        if (key := state.lesson.key("goal")) in state.lesson.record.goals or state.current.running:
            return
        folds = len(state.folds.result.scores) if state.folds.result else 0

        def done(found: dict[lessons.Measure, float]) -> None:
            if lesson is state.lesson.open and lessons.is_met(goal, found):
                state.lesson.update(goals=state.lesson.record.goals | {key})

        tried = state.input.ready
        self._checking.replace_waiting(
            partial(lessons.measures, run, data, tried.encoded, folds, tried.digit), done
        )

    def _end_if_not_loaded(self) -> None:
        if self._state.lesson.open and not (self._arranged or self._state.loading.busy):
            self.end()

    def _end_if_left(self) -> None:
        """Going back to one of its runs does not end it, but a preset or other data does."""
        setup = self._state.chosen.setup
        if not setup or setup.origin == "lesson":
            return
        if setup.key[0] != self._source or setup.origin in training.PRESETS:
            if self._state.lesson.open:
                self.end()
            self._state.lesson.forget_homework()
