from turnkit import api


def serve(
    *,
    host,
    port,
    keys,
    players,
    wait_s,
    fill,
    games,
    folder,
    seed,
    time_ms,
    memory_kb,
    python,
    options,
    say,
    on_game,
):
    say(f"Not listening on {host}.")
    on_game(api.play("hooked", fill, seed=seed, **options), folder / "game.jsonl")
