"""Print the exit status of a validator on each input. The standard input is JSON: the source and the inputs."""

import contextlib
import io
import json
import sys

source, inputs = json.load(sys.stdin)
code = compile(source, "validate.py", "exec")
for text in inputs:
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()))
    try:
        with contextlib.redirect_stderr(io.StringIO()):
            exec(code, {"__name__": "__main__"})
    except SystemExit as end:
        print(end.code)
