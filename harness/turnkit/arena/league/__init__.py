"""A folder of frozen bots that keep playing each other. docs/league.md describes it."""
