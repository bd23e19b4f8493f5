"""Wins a game by hints with an installed copy: python -m scripts.smoke PATH/TO/flowertui"""

import subprocess
import sys
import tempfile

from tests.support.terminal import Terminal

presets = subprocess.check_output([sys.argv[1], "solve", "--list-presets"], text=True)
assert "original" in presets, presets

with (
    tempfile.TemporaryDirectory() as home,
    Terminal([sys.argv[1], "--deal", "2", "--rules", "original"], home) as game,
):
    game.expect("Moves 0")
    game.send(":faces floral\r")
    game.expect("Card faces: floral")
    game.send("h\r" * 200)
    game.expect("You won")
    game.send("q")
    sys.exit(game.wait_for_exit())
