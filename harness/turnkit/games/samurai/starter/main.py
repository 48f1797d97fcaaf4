"""The entry: plays one samurai. The judge starts it three times for a team, and the three cannot talk."""

from protocol import read_opening, read_view, send
from strategy import choose
from turnbots.common.clock import Deadline, turn_limit_ms
from turnbots.common.collector import stop_collecting

JUDGE_LIMIT_MS = 100
THINKING_SHARE = 0.6  # of the limit. The rest is the safety margin: one late reply disqualifies


def main() -> None:
    stop_collecting()  # one pause of the garbage collector can outlast a turn
    opening = read_opening()
    send([])  # says that we are ready. Up to here we have five seconds, so build any tables first
    while view := read_view(opening):
        deadline = Deadline(view.arrived_s, THINKING_SHARE * turn_limit_ms(JUDGE_LIMIT_MS))
        send([] if view.recovering else choose(opening, view, deadline))


if __name__ == "__main__":
    main()
