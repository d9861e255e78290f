"""The panels that choose data and settings, drive training, and say how it is going."""
