"""Loads an export with Hugging Face datasets, and compares its features with the dataset card's."""

import json
import sys

from datasets import ClassLabel, Features, List, Value, load_dataset

text = Value("string")
tests = {"input": List(text), "output": List(text)}
solutions = {
    "language": List(ClassLabel(names=["UNKNOWN_LANGUAGE", "PYTHON", "CPP", "PYTHON3", "JAVA"])),
    "solution": List(text),
}
sources = ["UNKNOWN_SOURCE", "CODECHEF", "CODEFORCES", "HACKEREARTH", "CODEJAM", "ATCODER", "AIZU"]
levels = ["UNKNOWN_DIFFICULTY", "EASY", "MEDIUM", "HARD", "HARDER", "HARDEST", "EXTERNAL"]
card = Features(
    name=text,
    description=text,
    public_tests=tests,
    private_tests=tests,
    generated_tests=tests,
    source=ClassLabel(names=sources),
    difficulty=ClassLabel(names=[*levels, *"ABCDEFGHIJKLMNOPQRSTUV"]),
    solutions=solutions,
    incorrect_solutions=solutions,
    cf_contest_id=Value("int64"),
    cf_index=text,
    cf_points=Value("float32"),
    cf_rating=Value("int32"),
    cf_tags=List(text),
    is_description_translated=Value("bool"),
    untranslated_description=text,
    time_limit={"seconds": Value("int64"), "nanos": Value("int64")},
    memory_limit_bytes=Value("int64"),
    input_file=text,
    output_file=text,
)

rows = load_dataset(sys.argv[1], split=sys.argv[2])
assert list(rows.features.items()) == list(card.items()), rows.features
for row in rows:
    shown = ["generated_tests", "source", "cf_tags", "time_limit"]
    print(json.dumps([row[column] for column in shown]))
