"""Collects the nodes of an ONNX graph as plain values, since onnx is slow to import."""

from typing import Any

import numpy as np


class Graph:
    def __init__(self) -> None:
        self.opset = 13  # as old as will do, so that old runtimes take the file
        self.columns_read: list[str] = []  # their names, for the metadata
        self.inputs: list[tuple[Any, ...]] = []  # the name, the type and the shape of one row
        self.constants: dict[str, np.ndarray] = {}
        self.nodes: list[dict[str, Any]] = []

    def input(self, name: str, dtype: type, *shape: int) -> str:
        name += " (input)" if name in ("probabilities", "label") else ""
        self.inputs.append((name, dtype, *shape))
        return name

    def constant(self, values: Any, dtype: type | None = None) -> str:
        self.constants[name := f"/constant {len(self.constants)}"] = np.asarray(values, dtype)
        return name

    def add(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"/{operator} {len(self.nodes)}"
        outputs = [output, f"{output} counts"] if operator == "StringSplit" else [output]
        self.nodes.append({"op_type": operator, "inputs": inputs, "outputs": outputs} | attributes)
        return output

    def apply(self, operator: str, values: str, *constants: Any) -> str:
        """For an operator whose other inputs are constant doubles."""
        return self.add(operator, values, *(self.constant(each, np.float64) for each in constants))

    def columns(self, matrix: str, places: Any) -> str:
        return self.add("Gather", matrix, self.constant(places, np.int64), axis=1)

    def cast(self, values: str, dtype: type) -> str:
        return self.add("Cast", values, to=dtype)

    def look_up(self, texts: str, numbers: dict[str, int], default: int) -> str:
        keys: dict[str, Any] = {
            "keys_strings": list(numbers),
            "values_int64s": list(numbers.values()),
        }
        return self.add("LabelEncoder", texts, domain="ai.onnx.ml", default_int64=default, **keys)

    def scaled(self, values: str, offset: np.ndarray, factor: np.ndarray, dtype: type) -> str:
        # In two parts, so that rounding the offset to a float32 loses nothing.
        rounded: np.ndarray = offset.astype(dtype)
        for part in (rounded, offset - rounded):
            values = self.add("Sub", values, self.constant(part, dtype))
        return self.cast(self.add("Mul", values, self.constant(factor, dtype)), np.float32)
