"""Run a compiled program. The arguments are its own, as JSON, then its folder and the site-packages folders."""


def main() -> None:
    import builtins
    import json
    import marshal
    import sys

    arguments, folder, *packages = sys.argv[1:]
    sys.path = [path for path in sys.path if path] + packages
    sys.argv = ["program.py", *(json.loads(arguments) or [])]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    with open(folder + "/solution.code", "rb") as file:
        code = marshal.loads(file.read())
    exec(code, {"__name__": "__main__", "__file__": sys.argv[0]})


main()
