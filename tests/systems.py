"""What a system cannot do, as reasons to skip a test."""

import ctypes
import sys

import pytest

IS_WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def onnx_session(graph):
    """From a path or bytes. Without onnxruntime, the rest of the test is skipped."""
    reason = "onnxruntime has no build for Python 3.15"
    return pytest.importorskip("onnxruntime", reason=reason).InferenceSession(graph)
