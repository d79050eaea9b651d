"""Check the standard input against a program in DOMjudge's checktestdata language.

The program is parsed into closures, so none of its text is ever executed as Python.
"""

from __future__ import annotations

import operator
import re
import sys
from fractions import Fraction
from typing import Any, Callable, NoReturn

Thunk = Callable[[], Any]

TOKEN = re.compile(r'\s+|#[^\n]*|("(?:\\.|[^"\\])*"|\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|\w+|[<>=!]=|&&|\|\||.)', re.S)
INTEGER = re.compile(r"(?:0|-?[1-9]\d*)(?!\d)")
REAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d{1,4}))?(?!\d)")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", '"': '"', "\\": "\\", "\n": ""}
CLASSES = {
    "alpha": "A-Za-z",
    "digit": "0-9",
    "alnum": "A-Za-z0-9",
    "lower": "a-z",
    "upper": "A-Z",
    "space": r"\s",
    "xdigit": "0-9A-Fa-f",
    "punct": r"!-/:-@\[-`{-~",
    "graph": "!-~",
    "print": " -~",
}
COMPARISONS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
COMPARISONS |= {"==": operator.eq, "!=": operator.ne}


def divide(a: Any, b: Any) -> Any:
    """Integers round towards zero, as in C."""
    return int(Fraction(a, b)) if isinstance(a, int) and isinstance(b, int) else a / b


SUMS = {"+": operator.add, "-": operator.sub}
PRODUCTS = {"*": operator.mul, "/": divide, "%": lambda a, b: a - b * divide(a, b)}


def unescape(found: re.Match[str]) -> str:
    return chr(int(found[1], 8)) if found[1][0] in "01234567" else ESCAPES.get(found[1], found[0])


class Input:
    """The data, the place in it, and the variables."""

    def __init__(self) -> None:
        self.text = sys.stdin.buffer.read().decode("latin-1")
        self.at = 0
        self.variables: dict[str, dict[tuple[Any, ...], Any]] = {}

    def fail(self, reason: str) -> NoReturn:
        sys.exit(f"line {self.text.count(chr(10), 0, self.at) + 1}: {reason}")

    def literal(self, text: str) -> None:
        if not self.text.startswith(text, self.at):
            self.fail(f"expected {text!r}")
        self.at += len(text)

    def match(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        found = pattern.match(self.text, self.at)
        if found is None:
            self.fail(f"expected {what}")
        self.at = found.end()
        return found

    def within(self, value: Any, low: Any, high: Any) -> Any:
        if not low <= value <= high:
            self.fail(f"{value} is not between {low} and {high}")
        return value

    def end(self) -> None:
        if self.at < len(self.text):
            self.fail("expected the end of the input")

    def unique(self, names: list[str]) -> bool:
        arrays = [self.variables.get(name, {}) for name in names]
        if any(array.keys() != arrays[0].keys() for array in arrays):
            return False
        return len({tuple(array[index] for array in arrays) for index in arrays[0]}) == len(arrays[0])


class Parser:
    def __init__(self, source: str, data: Input) -> None:
        self.tokens = [token for token in TOKEN.findall(source) if token][::-1]
        self.data = data

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *expected: str) -> str:
        if not self.tokens or expected and self.peek() not in expected:
            sys.exit(f"the checktestdata program has {self.peek()!r} where it needs {' or '.join(expected) or 'more'}")
        return str(self.tokens.pop())

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def listed(self, item: Callable[[], Any]) -> list[Any]:
        items = [item()]
        while self.accept(","):
            items.append(item())
        return items

    def arguments(self, item: Callable[[], Any]) -> list[Any]:
        self.take("(")
        items = self.listed(item)
        self.take(")")
        return items

    def place(self) -> tuple[dict[tuple[Any, ...], Any], Thunk]:
        """A variable's values, and the index of one."""
        values = self.data.variables.setdefault(self.take(), {})
        if not self.accept("["):
            return values, tuple
        indices = self.listed(self.test)
        self.take("]")
        return values, lambda: tuple([index() for index in indices])

    def target(self) -> Callable[[Any], None]:
        values, index = self.place()
        return lambda value: values.__setitem__(index(), value)

    def optional_target(self) -> Callable[[Any], None]:
        return self.target() if self.accept(",") else lambda value: None

    def chain(self, operand: Callable[[], Thunk], operators: dict[str, Any]) -> Thunk:
        def join(apply: Any, left: Thunk, right: Thunk) -> Thunk:
            return lambda: apply(left(), right())

        result = operand()
        while self.peek() in operators:
            result = join(operators[self.take()], result, operand())
        return result

    def test(self) -> Thunk:
        """&& and || have one precedence, and group from the left."""

        def join(both: bool, left: Thunk, right: Thunk) -> Thunk:
            return (lambda: left() and right()) if both else (lambda: left() or right())

        result = self.negation()
        while self.peek() in ("&&", "||"):
            result = join(self.take() == "&&", result, self.negation())
        return result

    def negation(self) -> Thunk:
        if self.accept("!"):
            inner = self.negation()
            return lambda: not inner()
        return self.chain(lambda: self.chain(lambda: self.chain(self.factor, PRODUCTS), SUMS), COMPARISONS)

    def factor(self) -> Thunk:
        if self.accept("-"):
            inner = self.factor()
            return lambda: -inner()
        return self.chain(self.value, {"^": operator.pow})

    def value(self) -> Thunk:
        data, token = self.data, self.peek()
        if token[:1].islower():
            values, index = self.place()
            return lambda: values[index()]
        if token == "(":
            inner: Thunk = self.arguments(self.test)[0]
            return inner
        self.take()
        if token[:1] == '"':
            text = re.sub(r"\\([0-7]{1,3}|.)", unescape, token[1:-1], flags=re.S)
            return lambda: text
        if token[:1].isdigit():
            number = int(token) if token.isdigit() else Fraction(token)
            return lambda: number
        if token == "ISEOF":
            return lambda: data.at == len(data.text)
        if token == "UNIQUE":
            names = self.arguments(self.take)
            return lambda: data.unique(names)
        if token == "INARRAY":
            self.take("(")
            wanted, _, array, _ = self.test(), self.take(","), self.place()[0], self.take(")")
            return lambda: wanted() in array.values()
        if token == "MATCH":
            characters = self.arguments(self.test)[0]
            return lambda: data.at < len(data.text) and data.text[data.at] in characters()
        if token == "STRLEN":
            string = self.arguments(self.test)[0]
            return lambda: len(string())
        sys.exit(f"the checktestdata program has {token!r} where it needs a value")

    def block(self) -> Thunk:
        commands = []
        while self.peek() not in ("", "END", "ELSE"):
            commands.append(self.command())

        def run() -> None:
            for command in commands:
                command()

        return run

    def command(self) -> Thunk:
        data, name = self.data, self.take()
        if name in ("SPACE", "NEWLINE"):
            mark = " " if name == "SPACE" else "\n"
            return lambda: data.literal(mark)
        if name == "EOF":
            return data.end
        if name in ("INT", "FLOAT", "FLOATP"):
            return self.number(name)
        if name in ("REP", "REPI", "WHILE", "WHILEI"):
            return self.loop(name)
        if name == "SET":
            pairs = self.arguments(lambda: (self.target(), self.take("="), self.test()))
            return lambda: [store(value()) for store, _, value in pairs]
        if name == "UNSET":
            arrays = self.arguments(lambda: self.place()[0])
            return lambda: [array.clear() for array in arrays]
        if name == "REGEX":
            return self.regex()
        if name not in ("STRING", "ASSERT", "IF"):
            sys.exit(f"the checktestdata program has {name!r} where it needs a command")
        argument = self.arguments(self.test)[0]
        if name == "STRING":
            return lambda: data.literal(argument())
        if name == "ASSERT":
            return lambda: argument() or data.fail("an assertion fails")
        then, otherwise = self.block(), self.block() if self.accept("ELSE") else tuple
        self.take("END")
        return lambda: then() if argument() else otherwise()

    def regex(self) -> Thunk:
        self.take("(")
        source, store, _ = self.test(), self.optional_target(), self.take(")")
        known: dict[str, re.Pattern[str]] = {}

        def read() -> None:
            if (text := source()) not in known:
                known[text] = re.compile(re.sub(r"\[:(\w+):\]", lambda found: CLASSES[found[1]], text), re.S)
            store(self.data.match(known[text], f"a match of {text!r}")[0])

        return read

    def number(self, name: str) -> Thunk:
        data = self.data
        self.take("(")
        low, _, high = self.test(), self.take(","), self.test()
        places = [self.take(",") and self.test() for _ in range(2 if name == "FLOATP" else 0)]
        store = self.optional_target()
        form = self.take("FIXED", "SCIENTIFIC") if self.accept(",") else ""
        self.take(")")
        if name == "INT":
            return lambda: store(data.within(int(data.match(INTEGER, "an integer")[0]), low(), high()))

        def read() -> None:
            found = data.match(REAL, "a number")
            if form and (form == "FIXED") != (found[2] is None):
                data.fail(f"{found[0]} is not in {form.lower()} notation")
            if places:
                data.within(len(found[1] or ""), *(bound() for bound in places if callable(bound)))
            store(data.within(Fraction(found[0]), low(), high()))

        return read

    def loop(self, name: str) -> Thunk:
        self.take("(")
        store = self.target() if name.endswith("I") else None
        if store:
            self.take(",")
        limit = self.test()
        separator = self.command() if self.accept(",") else tuple
        self.take(")")
        body = self.block()
        self.take("END")

        def run() -> None:
            done, count = 0, limit() if name.startswith("REP") else None
            while True:
                if store:
                    store(done)
                if not (limit() if count is None else done < count):
                    return
                if done:
                    separator()
                body()
                done += 1

        return run


def main(source: str) -> None:
    data = Input()
    parser = Parser(source, data)
    program = parser.block()
    if parser.tokens:
        parser.take("a command")
    program()
    data.end()
