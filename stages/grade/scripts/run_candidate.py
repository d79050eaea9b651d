"""Run a compiled candidate on one test. The arguments are named at the top of main.

A wrapped or called candidate is loaded first, and LOADED then starts the standard output. A called one reads its
arguments as JSON, and its result follows as JSON: the expected value never enters this process.
"""

import sys

LOADED = b"\0"

# The names that APPS programs may use without importing them.
MODULES = {name: name for name in "sys time itertools collections math fractions random heapq".split()}
MODULES["np"] = "numpy"
MEMBERS = {
    "itertools": "accumulate product permutations combinations",
    "collections": "Counter OrderedDict deque defaultdict ChainMap",
    "functools": "lru_cache",
    "math": "sqrt sin cos tan ceil fabs floor gcd exp log log2",
    "typing": "List Tuple",
    "heapq": "heappush heappop heapify heapreplace heappushpop merge nlargest nsmallest",
    "sys": "stdin stdout",
}


def names_in(code: object) -> "set[str]":
    names = set(getattr(code, "co_names", ()))
    for constant in getattr(code, "co_consts", ()):
        if hasattr(constant, "co_names"):
            names |= names_in(constant)
    return names


def preamble(code: object) -> "dict[str, object]":
    """Import only what the code mentions: all of it would cost more than most tests do."""
    used = names_in(code)
    if used & {"eval", "exec"}:
        used.update(MODULES.keys() - {"np"}, *map(str.split, MEMBERS.values()))
    bound: dict[str, object] = {}
    for name in used & MODULES.keys():
        try:
            bound[name] = __import__(MODULES[name])
        except ImportError:
            continue  # The name may be the program's own; if not, using it fails.
    for module, members in MEMBERS.items():
        for name in used.intersection(members.split()):
            bound[name] = getattr(__import__(module), name)
    return bound


def open_as_apps(file: object, mode: str = "r", *_: object, **__: object) -> object:
    """Whatever file is opened for reading holds the test's input."""
    import io
    import os

    if "r" not in mode:
        return open(file, mode)  # type: ignore[call-overload]
    data = io.BytesIO(os.pread(0, os.fstat(0).st_size, 0))
    return data if "b" in mode else io.TextIOWrapper(data)


def run_wrapped(namespace: "dict[str, object]") -> None:
    import posix

    body = namespace["code"]
    assert callable(body)
    posix.write(1, LOADED)
    try:
        body()
    except SystemExit:
        pass  # APPS judges the output alone, whatever the status.


def tagged(value: object) -> object:
    """Turn a result into JSON's types, keeping what Python's equality depends on."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, list):
        return [tagged(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [tagged(item) for item in value]}
    if isinstance(value, dict):
        return {"dict": [[tagged(key), tagged(item)] for key, item in value.items()]}
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return tagged(value.tolist())
    if hasattr(value, "as_integer_ratio"):
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else numerator / denominator
    return {"other": type(value).__name__}


def read_arguments(as_apps: bool) -> "list[object]":
    import json

    arguments = json.loads(sys.stdin.read())
    if not isinstance(arguments, list):
        return [arguments]
    try:
        first = {int(key): item for key, item in arguments[0].items()}  # JSON has only strings for keys.
    except (AttributeError, IndexError, ValueError):
        return arguments
    return [first] if as_apps else [first, *arguments[1:]]


def run_called(namespace: "dict[str, object]", name: str, arguments: "list[object]", results: int) -> None:
    import json

    solution = namespace.get("Solution")
    function = getattr(solution(), name) if callable(solution) and hasattr(solution, name) else namespace.get(name)
    if not callable(function):
        sys.exit(f"the program has no function {name}")
    with open(results, "wb") as out:
        out.write(LOADED)
        out.flush()
        out.write(json.dumps(tagged(function(*arguments))).encode())


def main() -> None:
    import builtins
    import marshal
    import posix

    comparer, with_preamble, function, folder, *packages = sys.argv[1:]
    sys.path = [path for path in sys.path if path] + packages
    sys.argv = [folder + "/solution.py"]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    with open(folder + "/solution.code", "rb") as file:
        code = marshal.loads(file.read())

    module = type(sys)("solution" if function else "__main__")
    sys.modules["driver"], sys.modules[module.__name__] = sys.modules[__name__], module
    namespace = vars(module)
    namespace.update(preamble(code) if with_preamble == "true" else {}, __file__=sys.argv[0], __builtins__=builtins)
    if function:
        arguments, results = read_arguments(comparer == "apps"), posix.dup(1)
        posix.dup2(2, 1)  # What the function prints is not its result.
        exec(code, namespace)
        run_called(namespace, function, arguments, results)
    elif comparer == "apps":
        namespace["open"] = open_as_apps
        exec(code, namespace)
        run_wrapped(namespace)
    else:
        exec(code, namespace)


main()
