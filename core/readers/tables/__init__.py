"""Reads CSV, Excel and Parquet files."""
