"""Executes a notebook on each of some run directories, in one kernel, and prints how many plots each gave."""

import copy
import sys

import nbformat
from nbclient import NotebookClient

notebook = nbformat.read(sys.argv[1], as_version=4)
nbformat.validate(notebook)
original, notebook.cells, cells_of = notebook.cells, [], {}
for run in sys.argv[2:]:
    cells_of[run] = copy.deepcopy(original)
    notebook.cells += [
        nbformat.v4.new_code_cell(f"%reset -f\nimport os\nos.environ['STAB_RUN'] = {run!r}"),
        *cells_of[run],
    ]
NotebookClient(notebook, startup_timeout=600).execute()

for run, cells in cells_of.items():
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    warnings = [output.text for output in outputs if output.get("name") == "stderr" and "Warning" in output.text]
    assert not warnings, warnings
    print(run, "plots:", sum("image/png" in output.get("data", {}) for output in outputs))
