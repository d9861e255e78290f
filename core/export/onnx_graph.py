"""A model as an ONNX graph that takes raw values."""

import json

import numpy as np
from onnx import ValueInfoProto, helper, numpy_helper

from ..features.onnx_builder import Graph
from ..maths.metrics import at_threshold
from ..runs.model import Model

NAME = "softmax regression"


def onnx_bytes(model: Model) -> bytes:
    graph = Graph()
    features = model.feature_map.add_onnx_nodes(graph)
    weights, bias = graph.constant(model.weights.T), graph.constant(model.bias)
    logits = graph.add("Add", graph.add("MatMul", features, weights), bias)
    graph.add("Softmax", logits, axis=1, output="probabilities")
    if (shift := at_threshold(np.zeros(len(model.classes)), model.threshold)).any():
        logits = graph.add("Add", logits, graph.constant(shift, np.float32))
    best = graph.add("ArgMax", logits, axis=1, keepdims=0)
    graph.add("Gather", graph.constant(np.array(model.classes, object)), best, output="label")
    nodes = [
        helper.make_node(**(node | {"to": _type_of(node["to"])} if "to" in node else node))
        for node in graph.nodes
    ]
    inputs = [_rows_of(*each) for each in graph.inputs]
    outputs = [_rows_of("probabilities", np.float32, len(model.classes)), _rows_of("label", object)]
    constants = [numpy_helper.from_array(each, name) for name, each in graph.constants.items()]
    opsets = [helper.make_opsetid("", graph.opset), helper.make_opsetid("ai.onnx.ml", 2)]
    exported = helper.make_model(
        helper.make_graph(nodes, NAME, inputs, outputs, constants),
        ir_version=helper.find_min_ir_version_for(opsets),
        opset_imports=opsets,
        producer_name="softmax-gui",
    )
    names = {"classes": model.classes, "columns": graph.columns_read}
    helper.set_model_props(exported, {key: json.dumps(value) for key, value in names.items()})
    return exported.SerializeToString()


def _type_of(dtype: type) -> int:
    return helper.np_dtype_to_tensor_dtype(np.dtype(dtype))


def _rows_of(name: str, dtype: type, *shape: int) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, _type_of(dtype), ["rows", *shape])
