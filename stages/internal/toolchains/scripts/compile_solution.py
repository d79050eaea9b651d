"""Compile the source on standard input without running it, and print the marshalled code or the complaint."""

import marshal
import sys

EXIT_SYNTAX_ERROR = 3
EXIT_PYTHON2 = 4

# Each form is matched against the line on which Python 3 gave up.
PYTHON2_FORMS = (
    r"(^|[:;])\s*(print|exec)\b\s*[^\s(=.,)]",
    r"(^|[:;])\s*print\s*\(.*\)\s*(for\b|\w)",
    r"^\s*except\s+[\w.]+\s*,\s*\w+\s*:",
    r"^\s*raise\s+[\w.]+\s*,",
    r"\b\d+L\b|\b0\d+\b|<>|`.+`|\bur[\"']",
    r"\blambda\s*\(",
)


def is_python2(error: SyntaxError) -> bool:
    import re

    if isinstance(error, TabError) or "Missing parentheses in call to" in error.msg:
        return True
    line = re.sub(r"\"[^\"]*\"|'[^']*'", '""', error.text or "").split("#")[0]
    return any(re.search(form, line) for form in PYTHON2_FORMS)


def main() -> int:
    # As text, so that an encoding declaration left from the author's editor is ignored.
    source = sys.stdin.buffer.read().decode(errors="replace")
    try:
        code = compile(source, "solution.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        python2 = is_python2(error)
        print(f"line {error.lineno or 1}: {'Python 2 syntax: ' if python2 else ''}{error.msg}")
        return EXIT_PYTHON2 if python2 else EXIT_SYNTAX_ERROR
    except (ValueError, RecursionError, MemoryError) as error:
        print(f"{type(error).__name__}: {error}")
        return EXIT_SYNTAX_ERROR
    sys.stdout.buffer.write(marshal.dumps(code))
    return 0


sys.exit(main())
