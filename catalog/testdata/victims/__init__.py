"""A small program for each implementation that has a worst case, named by its id.

Cost is counted in executed lines, so the work that matters is written as loops.
"""

VICTIMS = {}
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def victim(*arguments):
    """Registers a victim with the size and bounds of its input."""

    def register(run):
        VICTIMS[run.__name__] = (run, arguments)
        return run

    return register
