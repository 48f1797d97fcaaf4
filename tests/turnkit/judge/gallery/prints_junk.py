"""Answers with words that mean nothing."""

VERDICTS = {"default": "protocol"}


def misbehave():
    print("junk \x1b[31m </script>", flush=True)
