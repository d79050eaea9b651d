"""Run a compiled solution as the main module. The arguments are its folder and the site-packages folders."""


def main() -> None:
    import builtins
    import marshal
    import sys

    folder, *packages = sys.argv[1:]
    sys.path = [path for path in sys.path if path] + packages
    sys.argv = [folder + "/solution.py"]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    with open(folder + "/solution.code", "rb") as file:
        code = marshal.loads(file.read())
    namespace = globals()
    del namespace["main"]
    namespace.update(__doc__=None, __file__=sys.argv[0])
    exec(code, namespace)


main()
