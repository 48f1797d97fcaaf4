"""Pages that hold everything they need: the replay of a game, and the report of a run."""

from turnkit.viewer.replay_page import write_page
from turnkit.viewer.report_page import write_report

__all__ = ["write_page", "write_report"]
