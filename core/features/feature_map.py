"""What a feature map can do. Other code asks the map, whatever its kind of input."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..data.dataset import Dataset, FileLayout
from ..data.sources import TableOptions
from ..readers.tables.blocks import TableFile
from ..readers.tables.columns import ColumnValues
from ..readers.tables.schema import ColumnSchema, Schema
from ..support.errors import UserError
from ..support.matrices import Matrix, dense
from ..support.progress import Progress
from .onnx_builder import Graph
from .scaler import Scaler
from .written import Written


class Recipe(NamedTuple):
    """The settings that decide how a feature map is fitted."""

    features: str
    scaling: str
    terms: str
    styles: bool


class FeatureMatrix(NamedTuple):
    """A data set's rows. Any generated ones follow, and are only trained on."""

    features: Matrix
    labels: np.ndarray
    scaler: Scaler | None = None  # if it is still to be applied


@dataclass(frozen=True, eq=False)
class Encoded:
    """Inputs with their features, so that these are computed once however many ask."""

    feature_map: FeatureMap
    inputs: np.ndarray
    x: Matrix

    @cached_property
    def similarity_features(self) -> np.ndarray:
        return self.feature_map.similarity_features(self.x)

    def row(self, number: int = 0) -> np.ndarray:
        return dense(self.x[[number]])[0]


class FeatureMap(ABC):
    """From inputs to the numbers that the linear layer gets. It is fitted on training rows.

    A subclass is a frozen dataclass, and a run file stores its fields.
    """

    tag: ClassVar[str]  # its type in a run file
    # The values of the setting `features`, each with its English name. The first is the default.
    methods: ClassVar[dict[str, str]]
    usual_scaling: ClassVar[str] = "standardise"
    lists_weights: ClassVar[bool] = True  # whether a reader can use them by the features' names
    learns_familiarity: ClassVar[bool] = False  # whether a run gets a `Familiarity`
    reads_files: ClassVar[bool] = False  # whether a whole file, such as a picture, is an input

    scaler: Scaler
    layout: FileLayout = FileLayout()  # how the training file was written

    # Fitting

    @classmethod
    def usual_method(cls, dataset: Dataset) -> str:
        return next(iter(cls.methods))

    @classmethod
    @abstractmethod
    def fit(
        cls, dataset: Dataset, train: np.ndarray, recipe: Recipe, progress: Progress
    ) -> tuple[Self, FeatureMatrix]:
        """The map that is fitted on the rows `train`, and its `matrix`."""

    def matrix(self, dataset: Dataset, recipe: Recipe, progress: Progress) -> FeatureMatrix:
        return FeatureMatrix(self.transform(dataset.inputs), dataset.labels)

    @property
    def least_l2(self) -> float:
        """A floor for the default L2."""
        return 0

    @property
    def notes(self) -> list[str]:
        """What the user should know of how it treats its inputs."""
        return []

    @property
    def weights_caveat(self) -> str:
        """Why single weights could mislead, if they could."""
        return ""

    @property
    def is_consistent(self) -> bool:
        """Whether its arrays fit together, which those from a damaged file may not."""
        offset, factor = self.scaler.offset, self.scaler.factor
        return offset.shape == (self.width,) and factor.shape in ((), offset.shape)

    # Inputs, in the form that a `Dataset` keeps

    @abstractmethod
    def parse(self, inputs: Any) -> np.ndarray:
        """From a caller's raw values."""

    @abstractmethod
    def table_columns(
        self, table: TableFile, options: TableOptions, keep: Sequence[str]
    ) -> tuple[Schema, list[ColumnSchema]]:
        """Those of a table to score that hold its inputs. `keep` names some that do not."""

    @abstractmethod
    def table_inputs(self, read: ColumnValues, name: str, options: TableOptions) -> np.ndarray:
        """From the cells of those columns. It may add to `read.notes`."""

    def read_file(self, file: Path, name: str, classes: Sequence[str]) -> Written:
        raise UserError("{name} is a picture, and this run was trained on a table.", name=name)

    @property
    def typical_input(self) -> np.ndarray | None:
        """An input to start from, if there is a meaningful one."""
        return None

    def is_in_range(self, inputs: np.ndarray) -> np.ndarray:
        """For each, whether its raw values are plausible beside those of the training rows."""
        return np.ones(len(inputs), bool)

    def doubts(self, inputs: np.ndarray) -> list[tuple[np.ndarray, str]]:
        """Each reason not to trust an answer, with whether it applies to each input."""
        return []

    def is_empty(self, inputs: np.ndarray) -> np.ndarray:
        """For each, whether it holds nothing to base an answer on."""
        return np.zeros(len(inputs), bool)

    # Features

    @abstractmethod
    def transform(self, inputs: np.ndarray) -> Matrix:
        """Scaled features in float32 (inputs × width)."""

    def encode(self, inputs: np.ndarray) -> Encoded:
        return Encoded(self, inputs, self.transform(inputs))

    def similarity_features(self, x: np.ndarray) -> np.ndarray:
        """The features that tell best whether two inputs are alike."""
        return x

    @property
    @abstractmethod
    def feature_names(self) -> list[str]: ...

    @property
    def feature_formulas(self) -> list[str]:
        """The names, each with its definition if the name alone does not give that."""
        return self.feature_names

    @property
    def width(self) -> int:
        return len(self.feature_names)

    @property
    def added_features(self) -> int:
        """How many of them are computed from the others."""
        return 0

    @property
    def parts(self) -> tuple[list[str], np.ndarray]:
        """The names of the parts that a score is explained in, and the part of each feature."""
        return self.feature_names, np.arange(self.width)

    # Exports

    def weight_pictures(self, weights: np.ndarray) -> np.ndarray | None:
        """Classes × height × width, if the features have places in a picture."""
        return None

    def add_onnx_nodes(self, graph: Graph) -> str:
        """Adds the graph's inputs and the nodes that compute the features. Returns their name."""
        raise UserError("This model cannot be exported as ONNX. Use load_model from Python.")
