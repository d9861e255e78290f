"""Choosing the input that the model is tried on."""

import numpy as np

from ..app_state import AppState


class InputCommands:
    def __init__(self, state: AppState) -> None:
        self._state, self._examples_taken = state, 0
        self.set, self.take, self.read = state.input.set, state.input.take, state.input.read
        self.wait = state.input.encoding.finish

    def choose_digit(self, number: int) -> None:
        if written := (given := self._state.input.given).written:
            number %= len(written.inputs)
            self.take(given._replace(values=written.inputs[number], digit=number))

    def try_example(self, number: int) -> None:
        if data := self._state.current.data:
            self.set(data.dataset.inputs[number].copy(), int(data.dataset.labels[number]))

    def try_random_example(self) -> None:
        if data := self._state.current.data:
            self._examples_taken += 1
            own = data.scored.index[data.is_own(data.scored.index)]
            self.try_example(int(np.random.default_rng(self._examples_taken).choice(own)))
