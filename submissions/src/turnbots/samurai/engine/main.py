"""A SamurAI 3x3 entry for any weapon and side. It tracks hidden enemies, and scores plans against them."""

from turnbots.common.collector import stop_collecting
from turnbots.samurai.engine.bot import Bot
from turnbots.samurai.engine.model import Model
from turnbots.samurai.engine.weights import WEIGHTS
from turnbots.samurai.protocol import play

if __name__ == "__main__":
    stop_collecting()
    play(lambda opening: Bot(opening, Model(WEIGHTS)))
