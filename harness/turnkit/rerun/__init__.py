"""Shows a bot the positions of a logged game again: to compare, to debug, or as a regression test."""
