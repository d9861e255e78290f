# Tells the type checker that the top-level folder `core` installs as `softmax_gui.core`.
from core import *  # noqa: F403
