"""turnkit's spe_ed bot. It fights for territory while it shares a room, and fills space once it is alone."""

from __future__ import annotations

from turnbots.common.collector import stop_collecting
from turnbots.spe_ed.client import play
from turnbots.spe_ed.engine.bot import Bot
from turnbots.spe_ed.engine.budget import round_deadline
from turnbots.spe_ed.protocol import State


def main() -> None:
    stop_collecting()
    bots: list[Bot] = []

    def choose(state: State) -> str:
        if not bots:
            bots.append(Bot(state.width, state.height))
        return bots[0].choose(state, round_deadline(state))

    play(choose)


if __name__ == "__main__":
    main()
