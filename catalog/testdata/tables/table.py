"""Prints the CPU seconds that one of CPython's tables takes on the keys on standard input."""

import sys
import time
from collections import Counter

keys = list(map(int, sys.stdin.read().split()))
build = {"dict": dict.fromkeys, "Counter": Counter, "set": set}[sys.argv[1]]
start = time.process_time()
build(keys)
print(time.process_time() - start)
