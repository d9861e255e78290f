"""What the benchmarks share."""

import statistics
import time

from threadpoolctl import threadpool_info


def seconds(function):
    started = time.perf_counter()
    function()
    return time.perf_counter() - started


def side_by_side(functions, rounds, before=lambda: None):
    """Median seconds of each. They take turns, so that a noisy moment falls on all alike."""
    times = {name: [] for name in functions}
    for _ in range(rounds + 1):
        for name, function in functions.items():
            before()
            time.sleep(0.2)  # lets the last one's idle threads stop spinning
            times[name].append(seconds(function))
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def print_blas():
    library = next(each for each in threadpool_info() if each["user_api"] == "blas")
    print(f"BLAS: {library['internal_api']} {library['version']}, {library.get('architecture')}\n")


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
