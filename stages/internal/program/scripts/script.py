"""Run a program that reads the standard input. It is appended to load.py; main names the arguments."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from stages.internal.program.scripts.load import LOADED, load

# LiveCodeBench's.
RECURSION_LIMIT = 50_000


def whole_input() -> bytes:
    import posix

    return posix.pread(0, posix.fstat(0).st_size, 0)


def open_as_apps(file: object, mode: str = "r", *_: object, **__: object) -> object:
    """Whatever file is opened for reading holds the test's input."""
    import io

    if "r" not in mode:
        return open(file, mode)  # type: ignore[call-overload]
    data = io.BytesIO(whole_input())
    return data if "b" in mode else io.TextIOWrapper(data)


class BareStdin:
    """What the name stdin means under APPS: lines lack their ends, and read always gives everything."""

    def __init__(self) -> None:
        self.text = whole_input().decode(errors="replace")
        self.lines = iter(self.text.split("\n"))

    def read(self, *_: object) -> str:
        return self.text

    def readline(self, *_: object) -> str:
        return next(self.lines)

    def readlines(self, *_: object) -> "list[str]":
        return self.text.split("\n")

    def __iter__(self) -> object:
        return iter(sys.stdin)

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stdin, name)


def run_wrapped(namespace: "dict[str, object]") -> None:
    import posix

    body = namespace["code"]
    assert callable(body)
    if namespace.get("stdin") is sys.stdin:
        namespace["stdin"] = BareStdin()
    posix.write(1, LOADED)
    try:
        body()
    except SystemExit:
        pass  # APPS judges the output alone, whatever the status.


def main() -> None:
    imports, wrapped, folder, *packages = sys.argv[1:]
    code, namespace = load("__main__", imports, folder, packages)
    if imports == "common":
        sys.setrecursionlimit(RECURSION_LIMIT)
    if wrapped == "true":
        namespace["open"] = open_as_apps
    exec(code, namespace)
    if wrapped == "true":
        run_wrapped(namespace)


main()
