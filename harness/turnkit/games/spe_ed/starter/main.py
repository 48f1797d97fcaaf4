"""The entry: the client speaks the protocol and works out our thinking time, and we answer each state.

It plays on standard input and output, or over the contest's WebSocket when URL and KEY are in the
environment. Print anything of your own to `sys.stderr`.
"""

from strategy import choose
from turnbots.common.clock import Deadline
from turnbots.common.collector import stop_collecting
from turnbots.spe_ed.client import play
from turnbots.spe_ed.protocol import State

THINKING_SHARE = 0.7  # of the client's budget. The rest is a safety margin: one late answer puts us out


def answer(state: State) -> str:
    return choose(state, Deadline(state.arrived_s, THINKING_SHARE * state.budget_ms))


if __name__ == "__main__":
    stop_collecting()  # one pause of the garbage collector can outlast a round
    play(answer)
