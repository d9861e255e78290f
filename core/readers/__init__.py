"""Readers of tables, pictures, arrays and downloads. Each gives a Dataset."""

from .download import DOWNLOADS, default_download_folder
from .frames import is_frame
from .load import check_source, dataset_of, dataset_of_frame, is_table, load_dataset
from .picture_file import PICTURE_SUFFIXES, read_picture, resized
from .preview import Preview
from .tables.schema import COLUMN_TYPES, ColumnSchema, Schema
from .tables.table_file import TABLE_SUFFIXES, WORKBOOKS
