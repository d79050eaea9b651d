"""Writes a large Parquet file shaped like the hub's, or prints the seconds that pyarrow takes to read it."""

import random
import sys
import time

import pyarrow as pa
import pyarrow.parquet as pq

SOLUTIONS = 1000
ROWS_PER_GROUP = 100


def write(path, size):
    """Each row has two thousand programs of about 1.5 kB, cut from one long text."""
    rng = random.Random(1)
    words = ["".join(rng.choices("abcdefghijklmnop_();=+", k=rng.randint(1, 9))) for _ in range(2000)]
    code = " ".join(rng.choices(words, k=2_000_000))

    def texts(count, longest):
        starts = [rng.randrange(len(code) - longest) for _ in range(count)]
        return [code[start : start + rng.randrange(longest)] for start in starts]

    def row(number):
        tests = {"input": texts(100, 400), "output": texts(100, 40)}
        programs = [{"language": [2] * SOLUTIONS, "solution": texts(SOLUTIONS, 3000)} for _ in range(2)]
        return {
            "name": f"{number}_A. Problem",
            "description": texts(1, 4000)[0],
            "generated_tests": tests,
            "solutions": programs[0],
            "incorrect_solutions": programs[1],
        }

    group = pa.Table.from_pylist([row(number) for number in range(ROWS_PER_GROUP)])
    with open(path, "wb") as file, pq.ParquetWriter(file, group.schema) as writer:
        while file.tell() < size:
            writer.write_table(group)


def read(path):
    """Streams record batches, without turning them into Python values."""
    start = time.perf_counter()
    for _ in pq.ParquetFile(path, buffer_size=1 << 16).iter_batches(batch_size=8):
        pass
    print(time.perf_counter() - start)


if sys.argv[1] == "write":
    write(sys.argv[2], int(sys.argv[3]))
else:
    read(sys.argv[2])
