"""Call a program's function on one test. It is appended to load.py; function.go makes the settings.

The input has one argument a line. The output is LOADED, the result as JSON, and a line with the call's CPU time in
nanoseconds. The expected value never enters this process, unless the test is itself code.
"""

import _signal  # type: ignore[import-not-found]
import _thread
import json
import posix
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from stages.internal.program.scripts.load import LOADED, load, names_in

STACK_BYTES = 1 << 30
RECURSION_LIMIT = 1_000_000


class ListNode:
    def __init__(self, val: "Any" = 0, next: "Any" = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: "Any" = 0, left: "Any" = None, right: "Any" = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def new_node(kind: "Any", value: object, *links: str) -> "Any":
    """A program's own class may take other arguments, so its constructor is not called."""
    node = kind.__new__(kind)
    node.val = value
    for link in links:
        setattr(node, link, None)
    return node


def build_list(values: "list[object]", kind: type) -> object:
    head = None
    for value in reversed(values):
        node = new_node(kind, value)
        node.next, head = head, node
    return head


def build_tree(values: "list[object]", kind: type) -> object:
    nodes = [None if value is None else new_node(kind, value, "left", "right") for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        if node is not None:
            node.left, node.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None


def with_nodes(value: object, annotation: str, namespace: "dict[str, Any]", depth: int = 0) -> object:
    """Build the nodes that an annotation such as List[Optional[ListNode]] asks for."""
    name = next((name for name in ("ListNode", "TreeNode") if name in annotation), None)
    if name is None or not isinstance(value, list):
        return value
    if depth < annotation.lower().count("list["):
        return [with_nodes(item, annotation, namespace, depth + 1) for item in value]
    if name == "ListNode":
        return build_list(value, namespace.get(name, ListNode))
    return build_tree(value, namespace.get(name, TreeNode))


def node_values(root: "Any") -> "list[object]":
    """A linked list's values, or a tree's in level order."""
    is_tree = hasattr(root, "left")
    nodes, seen = [root], set()
    for node in nodes:
        if node is None:
            continue
        if id(node) in seen:
            raise ValueError("the result reaches one of its nodes twice")
        seen.add(id(node))
        nodes += (node.left, node.right) if is_tree else (node.next,)
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]


def plain(value: "Any") -> object:
    """The nearest thing in JSON to a value of another type."""
    if hasattr(value, "val") and (hasattr(value, "next") or hasattr(value, "left")):
        return node_values(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "as_integer_ratio"):
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else numerator / denominator
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=repr)
    return list(value) if hasattr(value, "__len__") and hasattr(value, "__iter__") else f"<{type(value).__name__}>"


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
    if hasattr(value, "__iter__") and not hasattr(value, "tolist") and not hasattr(value, "val"):
        return {"other": tagged(plain(value))}
    return tagged(plain(value))


def decode(line: str) -> object:
    try:
        return json.loads(line)
    except ValueError:
        from ast import literal_eval

        return literal_eval(line)  # Some datasets pass tuples and sets.


def with_integer_keys(value: "Any") -> object:
    try:
        return {int(key): item for key, item in value.items()}
    except (AttributeError, ValueError):
        return value


def find_function(namespace: "dict[str, Any]", name: str) -> "Any":
    solution = namespace.get("Solution")
    if name == "*":
        methods = [n for n, v in vars(solution).items() if callable(v) and n[0] != "_"] if solution else []
        own = [n for n, v in namespace.items() if getattr(v, "__module__", "") == "solution" and is_function(v)]
        name = methods[0] if methods else own[-1] if own else "to call"
    function = getattr(solution(), name) if callable(solution) and hasattr(solution, name) else namespace.get(name)
    if not callable(function):
        sys.exit(f"the program has no function {name}")
    return function


def is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type)


def own_annotations(function: "Any") -> "tuple[list[str], str]":
    """Return the annotations of a function's parameters, and that of its result."""
    notes = getattr(function, "__annotations__", {})
    code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
    names = code.co_varnames[hasattr(function, "__self__") : code.co_argcount] if code else ()
    return [str(notes.get(name, "")) for name in names], str(notes.get("return", ""))


def timed(function: "Any", arguments: "list[object]", limit: float) -> "tuple[object, int]":
    _signal.setitimer(_signal.ITIMER_PROF, limit)  # Its signal ends the process.
    start = time.process_time_ns()
    result = function(*arguments)
    used = time.process_time_ns() - start
    _signal.setitimer(_signal.ITIMER_PROF, 0)
    return result, used


def call(function: "Any", text: str, namespace: "dict[str, Any]", settings: "dict[str, Any]") -> "tuple[object, int]":
    parameters, returns = own_annotations(function)
    for i, stated in enumerate(settings["parameters"]):
        if i >= len(parameters) or "ListNode" in stated or "TreeNode" in stated:  # Starter code has its misprints.
            parameters[i : i + 1] = [stated]
    returns = settings["returns"] or returns
    arguments = [decode(line) for line in text.split("\n") if line.strip()]
    for i, annotation in enumerate(parameters[: len(arguments)]):
        arguments[i] = with_nodes(arguments[i], annotation, namespace)
    if settings["imports"] == "apps" and arguments and (first := with_integer_keys(arguments[0])) is not arguments[0]:
        arguments = [first] if settings["as_apps"] else [first, *arguments[1:]]
    result, used = timed(function, arguments, settings["limit"])
    if returns == "None" and result is None and arguments and not settings["as_apps"]:
        result, returns = arguments[0], parameters[0] if parameters else ""
    return [] if result is None and "Node" in returns else result, used


def run(settings: "dict[str, Any]", folder: str, packages: "list[str]") -> None:
    code, namespace = load("solution", settings["imports"], folder, packages)
    if settings["imports"]:
        namespace.update(ListNode=ListNode, TreeNode=TreeNode)
    if wanted := names_in(code).intersection(settings["declared"]) - namespace.keys():
        helpers: dict[str, object] = {}
        exec(settings["preamble"], helpers)
        namespace.update({name: helpers[name] for name in wanted & helpers.keys()})
    text, out = sys.stdin.read(), open(posix.dup(1), "wb")
    posix.dup2(2, 1)  # What the function prints is not its result.
    exec(code, namespace)
    sys.setrecursionlimit(max(RECURSION_LIMIT, sys.getrecursionlimit()))
    function = find_function(namespace, settings["function"])
    out.write(LOADED)
    out.flush()
    if text.startswith(settings["harness"]):
        result, used = True, timed(exec, [compile(text, "test", "exec"), namespace], settings["limit"])[1]
    else:
        result, used = call(function, text, namespace, settings)  # type: ignore[assignment]
    encoded = json.dumps(tagged(result) if settings["typed"] else result, separators=(",", ":"), default=plain)
    out.write(f"{encoded}\n{used}".encode())
    out.flush()
    posix._exit(0)  # Freeing a deep structure takes long, and the program's threads may never end.


def run_and_exit(*arguments: "Any") -> None:
    try:
        run(*arguments)
    except SystemExit as stop:
        print(stop.code if isinstance(stop.code, str) else "it exited before its function returned", file=sys.stderr)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    sys.stderr.flush()
    posix._exit(1)


def main() -> None:
    settings, folder, *packages = sys.argv[1:]
    _thread.stack_size(STACK_BYTES)
    _thread.start_new_thread(run_and_exit, (json.loads(settings), folder, packages))
    while True:
        time.sleep(3600)


main()
