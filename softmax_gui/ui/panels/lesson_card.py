"""A lesson's step: its text, its question or goal, and the way on."""

import itertools
from functools import partial

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QRadioButton, QWidget

from ...core import lessons, tr
from ...state.commands.controller import Controller
from ..widgets.controls import button, tool
from ..widgets.layout import card, column, holder, named, put_in_tab_order, row, scrolling
from ..widgets.text import Line, label, plain, without_mnemonic

WIDTH_IN_LETTERS = 38


class LessonCard(QWidget):
    report_requested = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._commands, self._lesson = controller.lessons, controller.state.lesson
        self.title, self.text = Line(role="heading", least_zoom=0.8), label(wrap=True)
        self.question = label(role="heading", wrap=True)
        self.goal = label(role="heading", wrap=True)
        self.verdict, self.place = label(role="caption", wrap=True), label(role="caption")
        self.choices: list[QRadioButton] = []
        self._choices = column(spacing=2)
        self.written = named(
            QPlainTextEdit(placeholderText=tr("Your answer"), tabChangesFocus=True),
            tr("Your answer"),
        )
        self.written.setObjectName("answer")
        self.written.setFixedHeight(4 * self.fontMetrics().height())
        self.written.textChanged.connect(lambda: self._commands.answer(self.written.toPlainText()))
        self.back = tool(
            tr("Previous"), tr("Go to the previous step"), partial(self._commands.move, -1)
        )
        self.report = tool(
            tr("Report…"),
            tr("Save this run and your answers as a page to hand in"),
            self.report_requested.emit,
        )
        self.next = button(tr("Next"), tr("Go on"), self._go_on)
        self.close_button = tool(
            tr("Close the lesson"), tr("Close the lesson"), self._commands.end, "close"
        )
        heading = row((self.title, 1), self.place, self.close_button, spacing=4)
        self._body = holder(
            column(
                self.text,
                self.question,
                self._choices,
                self.written,
                self.goal,
                self.verdict,
                None,
                spacing=6,
            )
        )
        self._area = scrolling(self._body)
        foot = row(self.back, None, self.report, self.next, spacing=2)
        self.setLayout(row(card(column(heading, (self._area, 1), foot, margin=10, spacing=4))))
        self.hide()
        self._lesson.stepped.connect(self._show_step)
        self._lesson.changed.connect(self._show_progress)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_text()

    @property
    def _following(self) -> lessons.Lesson | None:
        lesson = self._lesson.open
        return lesson and dict(itertools.pairwise(lessons.course())).get(lesson)

    @property
    def _is_last(self) -> bool:
        return bool(self._lesson.open and self._lesson.step is self._lesson.open.steps[-1])

    def _show_step(self) -> None:
        lesson, step, record = self._lesson.open, self._lesson.step, self._lesson.record
        self.setVisible(bool(lesson))
        if not (lesson and step):
            return
        self.setMinimumWidth(WIDTH_IN_LETTERS * QFontMetrics(self.font()).horizontalAdvance("0"))
        self.title.setText(tr(lesson.title))
        self.place.setText(f"{record.step + 1}/{len(lesson.steps)}")
        self.text.setText(tr(step.text))
        self.question.setText(tr(step.question))
        self.question.setVisible(bool(step.question))
        self.goal.setText(tr("Goal: {goal}", goal=tr(step.goal.text)) if step.goal else "")
        self.goal.setVisible(bool(step.goal))
        self._offer(step, record.answers.get(self._lesson.key("question"), ""))
        self.back.setEnabled(record.step > 0)
        self.report.setVisible(self._is_last)
        last_text = tr("Next lesson") if self._following else tr("Finish")
        self.next.setText(last_text if self._is_last else tr("Next"))
        self._show_progress()

    def _offer(self, step: lessons.Step, given: str) -> None:
        for old in self.choices:
            old.hide()
            old.deleteLater()
        self.choices = [
            named(QRadioButton(without_mnemonic(tr(each))), tr(each)) for each in step.choices
        ]
        for choice, text in zip(self.choices, step.choices, strict=True):
            self._choices.addWidget(choice)
            choice.setChecked(text == given)
            choice.setToolTip(plain(tr(text)))
            choice.setMinimumWidth(1)
            choice.clicked.connect(lambda _=False, text=text: self._commands.answer(text))
        self.written.setVisible(bool(step.question) and not step.choices)
        with QSignalBlocker(self.written):
            self.written.setPlainText(given)
        put_in_tab_order(self._body, after=self.close_button)

    def _show_progress(self) -> None:
        step, record, verdicts = self._lesson.step, self._lesson.record, []
        if (
            step
            and step.choices
            and step.answer
            and (given := record.answers.get(self._lesson.key("question")))
        ):
            verdicts.append(
                tr("✓ That is right.")
                if given == step.answer
                else tr("That is not right. Look again.")
            )
        if step and step.goal:
            verdicts.append(
                tr("✓ The goal is met.")
                if self._lesson.key("goal") in record.goals
                else tr("The goal is not met yet.")
            )
        self.verdict.setText("\n".join(verdicts) or " ")
        QTimer.singleShot(0, self, self._fit_text)  # once new choices are shown

    def _fit_text(self) -> None:
        """Tall enough for all of it, but it scrolls before it takes the settings' last room."""
        needed = self._body.heightForWidth(max(self.width(), self.minimumWidth()) - 24)
        self._area.setFixedHeight(min(max(needed, 0), self.window().height() * 11 // 20))

    def _go_on(self) -> None:
        if not self._is_last:
            self._commands.move(1)
        elif following := self._following:
            self._commands.begin(following)
        else:
            self._commands.end()
