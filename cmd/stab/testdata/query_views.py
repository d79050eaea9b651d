"""Loads a views.sql, then prints the rows of each query. A Markdown file stands for the queries in its sql blocks."""

import os
import re
import sys
from pathlib import Path

import duckdb

views = Path(sys.argv[1]).read_text(encoding="utf-8")
queries = []
for argument in sys.argv[2:]:
    is_page = argument.endswith(".md")
    queries += (
        re.findall(r"```sql\n(.*?)```", Path(argument).read_text(encoding="utf-8"), re.S) if is_page else [argument]
    )

os.chdir("/")  # The views must not depend on the working directory.
db = duckdb.connect()
db.execute(views)
for query in queries:
    print(db.sql(query).fetchall())
