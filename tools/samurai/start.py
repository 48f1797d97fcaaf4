"""The guesses that a fit starts from. Scores are in squares of lead."""

from typing import Any

Weights = dict[str, Any]

# fmt: off
THREATS = (
    "threat", "threat_by_step", "double_seen", "double_unseen", "stray_paint", "guarded", "avenged",
    "hidden_threat", "double_threat",
)
START: Weights = {
    "habits": {
        "gain": 0.5, "remoteness": -2.0, "homeliness": 0.0, "richness": 1.0, "hide": 1.5, "unveiled": 1.0,
        "hit_shown": 4.0, "brave_shown": -2.0, "lurk_shown": 0.0,
        "watched_shown": 0.0, "stalk_shown": 0.0,
        "hit_hidden": 1.0, "brave_hidden": -0.5, "lurk_hidden": 0.0,
        "watched_hidden": 0.0, "stalk_hidden": 0.0,
        "step_first": 0.0, "step_after": 0.0, "pop_up": 0.0, "creep": 0.0, "walk_hidden": 0.5,
        "walk_0": 0.5, "walk_1": 0.0, "walk_2": 0.0, "walk_3": 0.5,
        "walk_with_0": 0.0, "walk_with_1": 0.0, "walk_with_2": 0.5,
    },
    "hazards": {
        exposure: dict(zip(THREATS, (*guesses, 0.0, 0.0, 0.0), strict=True))
        for exposure, guesses in {
            "shown": (0.9, 0.9, 0.6, 0.1, 0.1, -0.5),
            "popped_up": (0.8, 0.7, 0.3, 0.05, 0.2, -0.4),
            "hid_at_origin": (0.6, 0.5, 0.2, 0.05, 0.3, -0.3),
            "slipped_away": (0.4, 0.3, 0.15, 0.05, 0.4, -0.2),
            "vanished_near": (0.2, 0.1, 0.05, 0.02, 0.6, -0.1),
            "vanished_far": (0.1, 0.05, 0.02, 0.01, 0.7, 0.0),
            "lurking": (0.05, 0.02, 0.01, 0.0, 0.7, 0.0),
        }.items()
    },
    "linear": {
        "gain": 6.0, "late_gain": 3.0, "remote_gain": 2.0, "doomed_gain": -2.0, "from_mates": 0.5,
        "injury": 22.0, "risk": -26.0, "next_injury": 16.0, "prey_shown": 5.0, "prey_hidden": 3.0,
        "next_gain": 2.0, "next_gain_here": 0.5, "next_quiet_gain": 1.5, "near_riches": 3.0,
        "far_riches": 6.0, "company": -1.0, "view": 0.5, "lurking": 0.3,
    },
    "units": {"output": [], "bias": []},
    "by_context": {"stake": [], "lead": []},
    "by_input": {"gain": [], "risk": []},
}
# fmt: on
