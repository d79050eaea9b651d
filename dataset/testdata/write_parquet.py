"""Writes the rows of a JSON Lines file as Parquet, in the ways that other tools do."""

import json
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def retyped(kind, leaves, list_of):
    if pa.types.is_struct(kind):
        return pa.struct([(field.name, retyped(field.type, leaves, list_of)) for field in kind])
    if pa.types.is_list(kind):
        return list_of(retyped(kind.value_type, leaves, list_of))
    return leaves.get(kind, kind)


def table(rows, leaves, list_of=pa.list_):
    kind = retyped(pa.array(rows).type, leaves, list_of)
    return pa.Table.from_struct_array(pa.array(rows, kind))


def write(name, data, **options):
    (folder / name).mkdir()
    pq.write_table(data, folder / name / "test.parquet", **options)


folder = Path(sys.argv[2])
rows = [json.loads(line) for line in Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()]
plain = table(rows, {})

write("plain", plain)
write("item", plain, use_compliant_nested_type=False, row_group_size=1, compression="gzip")
write("pages-v2", plain, data_page_version="2.0", use_dictionary=False, compression="zstd")
write("checksums", plain, write_page_checksum=True, write_page_index=True, compression="brotli")
write("lz4", plain, compression="lz4", use_dictionary=False, use_byte_stream_split=["cf_points"])
write("large", table(rows, {pa.string(): pa.large_string(), pa.int64(): pa.uint32()}, pa.large_list))
write("binary-and-reals", table(rows, {pa.string(): pa.binary(), pa.int64(): pa.float64()}))

rows[0] |= {"source": "CODEFORCES", "difficulty": "B", "public_tests": [{"input": "1\r\n", "output": "2\n"}]}
rows[0]["solutions"]["language"] = ["PYTHON", "PYTHON3"]
named = table(rows, {pa.int64(): pa.int32()})
source = named.schema.get_field_index("source")
write("names", named.set_column(source, "source", named["source"].dictionary_encode()))
