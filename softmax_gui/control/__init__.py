"""Between the window and the core: the controller, and the threads that it commands."""
