"""Bundling for compiled languages. This is the text; `judge/languages/` has a compiler confirm it."""
