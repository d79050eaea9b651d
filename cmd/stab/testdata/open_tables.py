"""Opens every table of a run with pandas and DuckDB, and prints its name and row count."""

import sys
from pathlib import Path

import duckdb
import pandas

run = Path(sys.argv[1])
for folder in sorted({part.parent for part in run.glob("[a-z]*/*.parquet")}):
    frame = pandas.read_parquet(folder)
    relation = duckdb.read_parquet(str(folder / "*.parquet"))
    assert list(frame.columns) == relation.columns and len(frame.columns) > 1, folder
    assert len(frame) == len(relation.fetchall()), folder
    print(folder.name, len(frame))

for query in sys.argv[2:]:
    print(duckdb.sql(query).fetchall())
