"""The entry: reads each snapshot, starts the clock and answers with one command."""

from protocol import read_snapshots, send
from strategy import Strategy
from turnbots.common.clock import Deadline, turn_limit_ms
from turnbots.common.collector import stop_collecting

JUDGE_LIMIT_MS = 120
THINKING_SHARE = 0.6  # of the limit. The rest is the safety margin: a late reply loses two turns


def main() -> None:
    stop_collecting()  # one pause of the garbage collector can outlast a turn
    strategy = Strategy()
    for snapshot in read_snapshots():
        deadline = Deadline(snapshot.arrived_s, THINKING_SHARE * turn_limit_ms(JUDGE_LIMIT_MS))
        send(strategy.choose(snapshot, deadline))


if __name__ == "__main__":
    main()
