"""A small kind of input with wide, sparse features: short texts, as counts of hashed words."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from PySide6.QtWidgets import QLineEdit
from scipy.sparse import csr_array

from softmax_gui.core.data.dataset import Dataset
from softmax_gui.core.features.feature_map import FeatureMap, FeatureMatrix
from softmax_gui.core.features.scaler import Scaler
from softmax_gui.ui.kinds.input_controls import InputControls
from softmax_gui.ui.kinds.presenter import Presenter

WIDTH = 20_000
TOPICS = {
    "food": "bread soup rice salt",
    "sport": "goal team race ball",
    "sky": "rain sun fog star",
}


def texts(count=1500):
    random = np.random.default_rng(0)
    labels, topics = np.arange(count) % 3, [each.split() for each in TOPICS.values()]
    inputs = [
        " ".join([*random.choice(topics[label], 2), *map(str, random.integers(9000, size=6))])
        for label in labels
    ]
    return Dataset("texts", np.array(inputs), labels, tuple(TOPICS), kind="words")


@dataclass(frozen=True)
class WordFeatures(FeatureMap):
    scaler: Scaler

    tag = "words"
    methods: ClassVar = {"linear": "Linear"}
    usual_scaling = "none"

    @classmethod
    def fit(cls, dataset, train, recipe, progress):
        fitted = cls(Scaler(np.zeros(WIDTH), np.ones(WIDTH)))
        return fitted, FeatureMatrix(fitted.transform(dataset.inputs), dataset.labels)

    def parse(self, inputs):
        return np.array(inputs, str, ndmin=1)

    def table_columns(self, table, options, keep):
        raise NotImplementedError

    def table_inputs(self, read, name, options):
        raise NotImplementedError

    def transform(self, inputs):
        cells = [
            (row, zlib.crc32(word.encode()) % WIDTH)
            for row, text in enumerate(inputs)
            for word in text.split()
        ]
        places = np.reshape(cells, (-1, 2)).astype(np.int32).T
        return csr_array((np.ones(len(cells), np.float32), places), (len(inputs), WIDTH))

    @cached_property
    def feature_names(self):
        return [f"word {number}" for number in range(WIDTH)]


class TextInput(InputControls):
    def __init__(self, controller):
        super().__init__(controller)
        self.edit = QLineEdit()
        self.edit.textEdited.connect(lambda text: controller.input.set(np.array(text)))
        self.parts = [(self.edit, 0)]

    def show_input(self, given):
        if self.edit.text() != (text := "" if given.values is None else str(given.values)):
            self.edit.setText(text)


class PRESENTER(Presenter):
    input = TextInput
