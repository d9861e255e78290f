"""The panel in which the user tries the model."""
