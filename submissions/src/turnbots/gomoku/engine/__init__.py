"""The Trap Gomoku engine. `main` is the entry; docs/bots/gomoku.md explains the rest."""
