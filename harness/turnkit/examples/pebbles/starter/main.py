"""The entry: reads the size of the pile, and answers with how many pebbles to take."""

import sys

from strategy import choose

for line in sys.stdin:
    print(choose(int(line)), flush=True)
