"""Writes a large Parquet file shaped like the hub's, or times pyarrow's reading of it."""

import random
import sys
import time
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

SOLUTIONS = 1000
ROWS_PER_GROUP = 100
PROGRAM_COLUMNS = ("solutions", "incorrect_solutions")


def write(path: str, size: int) -> None:
    """Each row has two thousand programs of about 1.5 kB, cut from one long text."""
    rng = random.Random(1)
    words = ["".join(rng.choices("abcdefghijklmnop_();=+", k=rng.randint(1, 9))) for _ in range(2000)]
    code = " ".join(rng.choices(words, k=2_000_000))

    def texts(count: int, longest: int) -> list[str]:
        starts = [rng.randrange(len(code) - longest) for _ in range(count)]
        return [code[start : start + rng.randrange(longest)] for start in starts]

    def tests(count: int) -> dict[str, list[str]]:
        return {"input": texts(count, 400), "output": texts(count, 40)}

    def programs() -> dict[str, Any]:
        return {"language": rng.choices([1, 2, 3, 4], k=SOLUTIONS), "solution": texts(SOLUTIONS, 3000)}

    def row(number: int) -> dict[str, Any]:
        return {
            "name": f"{number}_A. Problem",
            "description": texts(1, 4000)[0],
            "public_tests": tests(2),
            "private_tests": tests(15),
            "generated_tests": tests(80),
            "source": 2,
            "cf_tags": ["greedy", "math"],
            "time_limit": {"seconds": 2, "nanos": 0},
            "memory_limit_bytes": 256_000_000,
        } | {column: programs() for column in PROGRAM_COLUMNS}

    group = pa.Table.from_pylist([row(number) for number in range(ROWS_PER_GROUP)])
    with open(path, "wb") as file, pq.ParquetWriter(file, group.schema) as writer:
        while file.tell() < size:
            writer.write_table(group)


def read(path: str) -> None:
    """Streams record batches, without turning them into Python values. Prints the seconds and the solutions."""
    start, solutions = time.perf_counter(), 0
    for batch in pq.ParquetFile(path, buffer_size=1 << 16, pre_buffer=False).iter_batches(batch_size=8):
        solutions += sum(len(batch[column].field("solution").flatten()) for column in PROGRAM_COLUMNS)
    print(time.perf_counter() - start, solutions)


if sys.argv[1] == "write":
    write(sys.argv[2], int(sys.argv[3]))
else:
    read(sys.argv[2])
