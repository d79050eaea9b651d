"""Load a compiled program with the names that its dataset imports for it. script.py or call.py is appended to this."""

import sys

# LOADED starts the standard output of a wrapped or called program, once its top level has run.
LOADED = b"\0"

APPS_MODULES = "sys time itertools collections math fractions random heapq"
APPS_MEMBERS = {
    "itertools": "accumulate product permutations combinations",
    "collections": "Counter OrderedDict deque defaultdict ChainMap",
    "functools": "lru_cache",
    "math": "sqrt sin cos tan ceil fabs floor gcd exp log log2",
    "typing": "List Tuple",
    "heapq": "heappush heappop heapify heapreplace heappushpop merge nlargest nsmallest",
    "sys": "stdin stdout",
}

# What LeetCode and LiveCodeBench give. Modules that are slow to import have their members listed.
COMMON_MODULES = APPS_MODULES + " string re datetime bisect copy statistics functools operator io json typing"
COMMON_STARS = "string heapq bisect math itertools operator functools collections"
COMMON_MEMBERS = {
    "typing": "List Tuple Dict Set FrozenSet Deque DefaultDict Optional Union Any Callable Iterable Iterator Generator"
    " Sequence Mapping Literal NamedTuple Generic TypeVar Type Hashable Final",
    "copy": "deepcopy",
    "random": "randint randrange shuffle choice choices sample uniform seed getrandbits",
    "statistics": "mean median median_low median_high mode multimode",
    "re": "findall finditer fullmatch match search",
    "datetime": "date timedelta",
    "io": "StringIO BytesIO",
    "json": "loads dumps",
    "sys": "stdin stdout maxsize setrecursionlimit",
    "sortedcontainers": "SortedList SortedDict SortedSet",
}


def names_in(code: object) -> "set[str]":
    names = set(getattr(code, "co_names", ()))
    for constant in getattr(code, "co_consts", ()):
        if hasattr(constant, "co_names"):
            names |= names_in(constant)
    return names


def imports_for(code: object, kind: str) -> "dict[str, object]":
    """Import only what the code mentions: all of it would cost more than most tests do."""
    import builtins

    modules, members = (APPS_MODULES, APPS_MEMBERS) if kind == "apps" else (COMMON_MODULES, COMMON_MEMBERS)
    used = names_in(code)
    if used & {"eval", "exec"}:
        used.update(modules.split(), *map(str.split, members.values()))
    used -= vars(builtins).keys()  # math.pow would hide the pow that takes a modulus.
    sources = [(name, name, "") for name in used.intersection(modules.split())]
    sources += [(name, module, name) for module in members for name in used.intersection(members[module].split())]
    if kind == "common":
        sources += [(name, m, name) for m in COMMON_STARS.split() for name in used & vars(__import__(m)).keys()]
    if "np" in used:
        sources.append(("np", "numpy", ""))
    bound: dict[str, object] = {}
    for name, module, member in sources:
        try:
            if not name.startswith("_"):
                bound[name] = getattr(__import__(module), member) if member else __import__(module)
        except ImportError:
            continue  # The name may be the program's own; if not, using it fails.
    return bound


def load(name: str, imports: str, folder: str, packages: "list[str]") -> "tuple[CodeType, dict[str, object]]":
    """Return the program's code, and the namespace of a new module in which to run it."""
    import builtins
    import marshal

    sys.path = [path for path in sys.path if path] + packages
    sys.argv = [folder + "/solution.py"]
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    with open(folder + "/solution.code", "rb") as file:
        code = marshal.loads(file.read())
    module = type(sys)(name)
    sys.modules["driver"], sys.modules[name] = sys.modules[__name__], module
    namespace = vars(module)
    namespace.update(imports_for(code, imports) if imports else {}, __file__=sys.argv[0], __builtins__=builtins)
    return code, namespace


TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
