"""The parts of the window that follow the app's state. They do not know each other."""
