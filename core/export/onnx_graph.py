"""A model as an ONNX graph that takes raw values."""

import json
from functools import singledispatch
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from ..features.feature_map import FeatureMap
from ..features.images.image_features import ImageFeatures
from ..features.tables.fitted_column import FittedColumn
from ..features.tables.table_features import TableFeatures
from ..readers.tables.cells import NO_CATEGORY
from ..runs.model import Model
from ..support.errors import UserError
from ..support.translation import tr

NAME = "softmax regression"
# Fixed and old, or a runtime older than the installed `onnx` would refuse the file.
IR_VERSION, OPSETS = 7, {"": 13, "ai.onnx.ml": 2}
# A mean this many spreads from zero leaves too few of a float32's digits for the spread.
NEEDS_DOUBLES = 1000


def onnx_bytes(model: Model) -> bytes:
    feature_map, graph = model.feature_map, _Graph()
    features = _features(feature_map, graph)
    weights, bias = graph.constant(model.weights.T), graph.constant(model.bias)
    logits = graph.add("Add", graph.add("MatMul", features, weights), bias)
    graph.add("Softmax", logits, axis=1, output="probabilities")
    best = graph.add("ArgMax", logits, axis=1, keepdims=0)
    graph.add("Gather", graph.constant(np.array(model.classes, object)), best, output="label")
    outputs = [
        _rows_of("probabilities", np.float32, len(model.classes)),
        _rows_of("label", object),
    ]
    exported = helper.make_model(
        helper.make_graph(graph.nodes, NAME, graph.inputs, outputs, graph.constants),
        ir_version=IR_VERSION,
        opset_imports=[helper.make_opsetid(*each) for each in OPSETS.items()],
        producer_name="softmax-gui",
    )
    names = {"classes": model.classes, "columns": [each.name for each in feature_map.columns]}
    helper.set_model_props(exported, {key: json.dumps(value) for key, value in names.items()})
    return exported.SerializeToString()


def _rows_of(name: str, dtype: type, *shape: int) -> ValueInfoProto:
    kind = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
    return helper.make_tensor_value_info(name, kind, ["rows", *shape])


class _Graph:
    def __init__(self) -> None:
        self.inputs: list[ValueInfoProto] = []
        self.constants: list[TensorProto] = []
        self.nodes: list[NodeProto] = []

    def input(self, name: str, dtype: type, *shape: int) -> str:
        name += " (input)" if name in ("probabilities", "label") else ""
        self.inputs.append(_rows_of(name, dtype, *shape))
        return name

    def constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(values, f"/constant {len(self.constants)}"))
        return self.constants[-1].name

    def add(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"/{operator} {len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def scaled(self, values: str, offset: np.ndarray, factor: np.ndarray) -> str:
        centred = self.add("Sub", values, self.constant(offset))
        scaled = self.add("Mul", centred, self.constant(factor))
        return self.add("Cast", scaled, to=TensorProto.FLOAT)


@singledispatch
def _features(feature_map: FeatureMap, graph: _Graph) -> str:
    """Adds the graph's inputs and the nodes that compute the features. Returns their name."""
    raise NotImplementedError


@_features.register
def _image_features(feature_map: ImageFeatures, graph: _Graph) -> str:
    if feature_map.kind != "pixels":
        raise UserError(
            tr(
                "ONNX export covers tables and raw pixels, and this run uses {kind} features. Use "
                "softmax_gui.core.load_model from Python, or train with the features “pixels”.",
                kind=feature_map.kind,
            )
        )
    flat = graph.add("Flatten", graph.input("input", np.float32, *feature_map.input_shape))
    return graph.scaled(flat, feature_map.scaler.offset, feature_map.scaler.factor)


@_features.register
def _table_features(feature_map: TableFeatures, graph: _Graph) -> str:
    """One matrix if all columns are numbers, and otherwise one input for each column."""
    columns, scaler = feature_map.columns, feature_map.scaler
    is_far_out = np.abs(scaler.offset * scaler.factor).max() > NEEDS_DOUBLES
    dtype = np.float64 if is_far_out else np.float32

    def filled(values: str, typical: list[float]) -> str:
        is_number = graph.add("Equal", values, values)  # false for NaN
        return graph.add("Where", is_number, values, graph.constant(np.array(typical, dtype)))

    def on_its_own(column: FittedColumn) -> str:
        if column.codes:
            return _one_hot(graph, column, dtype)
        return filled(graph.input(column.name, dtype, 1), [column.typical])

    if any(column.codes for column in columns):
        encoded = graph.add("Concat", *map(on_its_own, columns), axis=1)
    else:
        matrix = graph.input("input", dtype, len(columns))
        encoded = filled(matrix, [column.typical for column in columns])
    return graph.scaled(encoded, scaler.offset.astype(dtype), scaler.factor.astype(dtype))


def _one_hot(graph: _Graph, column: FittedColumn, dtype: type) -> str:
    names = [*(column.categories or ()), *NO_CATEGORY]
    names += [f"{name}.0" for name in names if name.isdecimal()]
    cases = str, str.lower, str.upper, str.title
    spellings = sorted({case(name) for name in names for case in cases})
    codes = graph.add(
        "LabelEncoder",
        graph.input(column.name, object, 1),
        domain="ai.onnx.ml",
        keys_strings=spellings,
        values_int64s=column.codes_of(spellings)[0].tolist(),
        default_int64=-1,
    )
    matches = graph.add("Equal", codes, graph.constant(np.array(column.codes, np.int64)))
    return graph.add("Cast", matches, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))
