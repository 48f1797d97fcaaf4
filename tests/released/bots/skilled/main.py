import random
import sys

import knobs

for line in sys.stdin:
    pile = int(line)
    sharp = random.random() * 100 < knobs.SKILL
    print((pile % 4 or 1) if sharp else random.randint(1, min(3, pile)), flush=True)
