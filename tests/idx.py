import gzip
import struct


def idx_bytes(array):
    header = struct.pack(f">HBB{array.ndim}I", 0, 8, array.ndim, *array.shape)
    return header + array.astype("u1").tobytes()


def idx_files(dataset):
    """A data set under the names, and in the packing, of MNIST's four files."""
    parts = {"train": slice(dataset.test_start), "t10k": slice(dataset.test_start, None)}
    kinds = {"images-idx3": dataset.inputs, "labels-idx1": dataset.labels}
    return {
        f"{part}-{kind}-ubyte.gz": gzip.compress(idx_bytes(array[rows]), 1, mtime=0)
        for part, rows in parts.items()
        for kind, array in kinds.items()
    }
