"""Bundle, check, replay and rate bots for turn-based programming contests."""
