"""Dialogs, and the steps that take files in and out through them."""
