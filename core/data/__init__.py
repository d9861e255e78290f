"""Data sets, and the readers that make them."""
