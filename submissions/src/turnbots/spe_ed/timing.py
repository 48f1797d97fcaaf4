"""From a deadline on the server's clock to a thinking time on ours."""

from __future__ import annotations

from time import perf_counter, time

from turnbots.common.clock import turn_limit_ms

# The contest's deadlines are whole seconds. A team was put out there with half a second to spare.
OFFICIAL_MARGIN_MS = 1500
OFFICIAL_SHORTEST_MS = 4000  # 5 s, less the fraction that the server cuts off
OFFICIAL_LONGEST_MS = 15000
# Deadlines with a fraction come from a local judge.
LOCAL_TURN_MS = 120
# A virtual machine now and then stops a process for tens of milliseconds, and one late answer loses the game.
LOCAL_MARGIN_MS = 40
LOCAL_MARGIN_SHARE = 0.1
SHORT_MARGIN_MS = 4  # a clock too short for that margin keeps back half, and this
# A deadline that passed this long before its message came shows that our clock is wrong.
WRONG_CLOCK_MS = 1000


def epoch_seconds(stamp: str) -> float:
    """Read an RFC 3339 time, such as 2021-01-12T16:59:31.5Z, without the cost of importing datetime."""
    year, month, day = int(stamp[:4]), int(stamp[5:7]), int(stamp[8:10])
    if month < 3:  # years that start in March have their leap day last
        year, month = year - 1, month + 12
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * (month - 3) + 2) // 5 + day - 719469
    minutes = (days * 24 + int(stamp[11:13])) * 60 + int(stamp[14:16])
    if stamp[-1:] in "Zz":
        return minutes * 60 + float(stamp[17:-1])
    zone_minutes = int(stamp[-6:-3]) * 60 + int(stamp[-6] + stamp[-2:])
    return (minutes - zone_minutes) * 60 + float(stamp[17:-6])


class ServerClock:
    """`is_local` says that the server shares this machine's clock."""

    def __init__(self, is_local: bool) -> None:
        self._is_local = is_local
        self._lead_s: float | None = None  # the most by which the server's time can exceed `perf_counter`

    def note_reading(self, server_s: float, asked_s: float) -> None:
        """The server read its clock after we asked, so taking it as read at once errs on the safe side."""
        lead_s = server_s - asked_s
        self._lead_s = lead_s if self._lead_s is None else min(self._lead_s, lead_s)

    def budget_ms(self, deadline: str, arrived_s: float, is_first_round: bool) -> float:
        """How long to think, counted from the `perf_counter` reading `arrived_s`."""
        lead_s = time() - perf_counter() if self._lead_s is None else self._lead_s
        try:
            left_ms = (epoch_seconds(deadline) - arrived_s - lead_s) * 1000
        except ValueError:
            return 0
        is_official = "." not in deadline
        assured_ms = OFFICIAL_SHORTEST_MS if is_official else turn_limit_ms(LOCAL_TURN_MS)
        if left_ms < -WRONG_CLOCK_MS:
            left_ms = assured_ms / 2
        elif self._lead_s is None and not self._is_local:
            left_ms = min(left_ms, assured_ms)
        if is_official:
            return max(0, min(left_ms, OFFICIAL_LONGEST_MS) - OFFICIAL_MARGIN_MS)
        if is_first_round:  # its longer deadline is for starting up, and using it would only slow a match
            left_ms = min(left_ms, assured_ms)
        margin_ms = min(left_ms * LOCAL_MARGIN_SHARE + LOCAL_MARGIN_MS, left_ms / 2 + SHORT_MARGIN_MS)
        return max(0, left_ms - margin_ms)
