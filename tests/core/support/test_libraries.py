import subprocess
import sys

SPLIT_WHILE_POLARS_LOADS = """
import sys, threading, time
import numpy as np
from softmax_gui.core.data.splits import hold_out
from softmax_gui.core.readers.tables.cells import text_series

def split():
    return hold_out(np.arange(20), np.arange(20) % 2, 0.5, 0)[1]

class Slow:
    def find_spec(self, name, *_):
        if name.startswith("polars.") and not halfway.is_set():
            halfway.set()
            time.sleep(0.3)

split()
halfway = threading.Event()
sys.meta_path.insert(0, Slow())
threading.Thread(target=text_series, args=[["a"]]).start()
halfway.wait()
print(len(split()))
"""


def test_rows_can_be_split_while_another_thread_opens_the_first_table():
    command = [sys.executable, "-c", SPLIT_WHILE_POLARS_LOADS]
    assert subprocess.check_output(command, text=True, timeout=120).strip() == "10"
