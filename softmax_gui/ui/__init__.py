"""The window, one file a panel. Panels talk to the controller and never to each other."""

import os

# With both installed, pyqtgraph would pick PyQt6.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
