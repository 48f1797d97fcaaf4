"""The benchmark's idle opponent."""

from turnbots.coderunner.protocol import play

play(lambda opening: lambda snapshot: "NONE")
