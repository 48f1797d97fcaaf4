"""Pages that hold everything they need: the replay of a game, and the report of a run."""

from turnkit.viewer.replay_page import write_page

__all__ = ["write_page"]
