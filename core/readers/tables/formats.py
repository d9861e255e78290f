"""Tells a file's format from its first bytes, since its name may be wrong."""

import codecs
import re

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".data", ".gz", *WORKBOOKS, ".parquet", ".pq")
SIGNATURES = {"workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0", "parquet": rb"PAR1"}
OTHER_FORMATS = {
    "ARFF": rb"(?i)(\s*%[^\n]*\n)*\s*@relation\b",
    "SPSS": rb"\$FL[23]",
    "Stata": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00",
    "SAS": rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "R": rb"RD[AX][23]\n|X\n\x00\x00",
    "MATLAB": rb"MATLAB \d",
    "NumPy .npy": rb"\x93NUMPY",
    "pickle": rb"\x80[\x02-\x05]",
    "Feather": rb"ARROW1|FEA1",
    "HDF5": rb"\x89HDF",
    "SQLite": rb"SQLite format",
    "PDF": rb"%PDF-",
    "bzip2, xz or 7z": rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf",
    "JSON": rb'\s*(\[\s*[\[{]|\{\s*")',
    "HTML or XML": rb"(?i)\s*<(\?xml|!doctype|html|table|meta|head)\b",
    "LIBSVM": rb"(\S+( \d+:\S+)+ *\r?\n){3}",
}


def format_of(start: bytes) -> str:
    start, signatures = start.removeprefix(codecs.BOM_UTF8), SIGNATURES | OTHER_FORMATS
    return next((kind for kind in signatures if re.match(signatures[kind], start)), "text")
