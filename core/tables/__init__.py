"""Everything that is particular to tables: reading them, and turning their rows into numbers."""
