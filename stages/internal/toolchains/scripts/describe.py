"""Print, as JSON, where this interpreter is and what it must be allowed to read.

The syntax is that of any Python 3, so that an old interpreter can say that it is too old.
"""

import sys

# The first entry is the user's working folder, whose files must not stand in for the standard library.
sys.path = [path for path in sys.path if path]


def loaded_libraries() -> "list[str]":
    """Return the shared libraries in use, which some package managers keep far from the interpreter."""
    try:
        with open("/proc/self/maps") as maps:
            return sorted({line.split(None, 5)[-1].strip() for line in maps if ".so" in line})
    except OSError:
        return []


def main() -> None:
    import json
    import os
    import platform
    import site
    import sysconfig

    packages = [*site.getsitepackages(), site.getusersitepackages()]
    prefixes = {sys.base_prefix, sys.base_exec_prefix}
    read = [os.path.join(prefix, name) for prefix in sorted(prefixes) for name in ("lib", "lib64", "lib_pypy")]
    description = {
        "executable": os.path.realpath(sys.executable),
        "version": platform.python_implementation() + " " + platform.python_version(),
        "supported": sys.version_info >= (3, 9),
        "read": [*read, sysconfig.get_path("stdlib"), os.path.join(sys.prefix, "pyvenv.cfg"), *loaded_libraries()],
        "packages": [path for path in sys.path if path in packages],
    }
    print(json.dumps(description))


main()
