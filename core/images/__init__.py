"""Everything that is particular to pictures: features, pen strokes and picture files."""
