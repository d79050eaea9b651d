"""Call generate() in the source on standard input, and write its result, and nothing else, to standard output."""

import gc
import posix
import sys

FILE_NAME = "generator.py"
GENERATED_MARK = b"\0generated\n"
CHUNK = 1 << 20


def call_generate(source: str) -> str:
    module = type(sys)("generator")
    # Dataclasses and pickle look a class's module up by name.
    sys.modules[module.__name__] = module
    exec(compile(source, FILE_NAME, "exec", dont_inherit=True), vars(module))
    generate = getattr(module, "generate", None)
    if not callable(generate):
        raise NameError("the generator does not define generate()")
    text = generate()
    if not isinstance(text, str):
        raise TypeError(f"generate() returned {type(text).__name__}, not str")
    return text


def print_traceback(error: BaseException, source: str) -> None:
    """Print the generator's frames with their lines, and leave out this script's."""
    import linecache
    import traceback

    linecache.cache[FILE_NAME] = (len(source), None, source.splitlines(keepends=True), FILE_NAME)
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != FILE_NAME:
        frames = frames.tb_next
    lines = traceback.format_exception(type(error), error, frames)
    posix.write(2, "".join(lines).encode(errors="replace"))


def main() -> int:
    source = sys.stdin.buffer.read().decode("utf-8", errors="replace").removeprefix("\ufeff")
    sys.path = [path for path in sys.path if path]
    # Generators build millions of tuples, which the collector would otherwise scan again and again.
    gc.set_threshold(1_000_000)
    result = posix.dup(1)
    posix.dup2(posix.open("/dev/null", posix.O_WRONLY), 1)
    try:
        text = call_generate(source)
        with open(result, "wb") as output:
            # In pieces, so that a large input is not held twice.
            for start in range(0, len(text), CHUNK):
                output.write(text[start : start + CHUNK].encode())
    except BaseException as error:
        print_traceback(error, source)
        return 1
    posix.write(2, GENERATED_MARK)
    return 0


# Without the usual shutdown: it is slow after a large input, and waits for the generator's threads.
posix._exit(main())
