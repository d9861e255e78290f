"""Widgets that show what they are given, and know nothing of the controller."""
