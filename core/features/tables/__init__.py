"""The features of tables."""
