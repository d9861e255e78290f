"""The window, one file a panel. Panels read the state and send commands to the controller."""

import os

# With both installed, pyqtgraph would pick PyQt6.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
