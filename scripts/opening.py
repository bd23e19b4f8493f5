"""Makes the README's opening animation: a hint, a win, and its review.

`python -m scripts.pictures` runs it. Every frame is a screen of the real game. The script waits
for words on the screen, and chooses how long each frame is shown, so the machine's speed does not
set the animation's pace.
"""

from typing import NamedTuple

from PIL import Image

from flowertui.model import VENUS, Move, Target, parse_deal
from flowertui.solver import solve
from scripts.rendering import render
from scripts.studio import studio
from tests.support.cards import keys_for

DEAL = "easy-1"
RULES = VENUS
SIZE = (100, 30)
DETOURS = 3
STEPS_BETWEEN_DETOURS = 12
PLAY_MILLISECONDS = 3000
BLOOM_MILLISECONDS = 1200
BLOOM_FRAMES = 15
BETWEEN_UPDATES_SECONDS = 0.02
_SHORTEST_FRAME_MILLISECONDS = 20  # browsers slow anything shorter down to 100


class Frame(NamedTuple):
    """A frame is a picture, and how long it is shown."""

    picture: Image.Image
    milliseconds: int


def record():
    """Play the game, and return the animation's frames."""
    with studio(f"--deal {DEAL} --rules {RULES.id}", SIZE) as game:
        hint, position, moves_made = _ask_for_a_hint(game, parse_deal(DEAL).position)
        line = with_detours(position, solve(position, RULES).moves)
        *on_the_way, last = keys_for(position, line)
        play = []
        for count, keys in enumerate(on_the_way, moves_made + 1):
            game.send(keys)
            play.append(game.picture(rf"Moves {count}\b", BETWEEN_UPDATES_SECONDS))
        return [hint, *_spread(play, PLAY_MILLISECONDS), *_win(game, last), *_review(game)]


def save(frames, path):
    """Write a looping GIF. The frames share a palette, so that each holds only what changed."""
    width, height = frames[0].picture.size
    samples = [frame.picture for frame in frames if frame.milliseconds >= 1000]
    strip = Image.new("RGB", (width, height * len(samples)))
    for number, picture in enumerate(samples):
        strip.paste(picture, (0, number * height))
    palette = strip.quantize(255, Image.Quantize.MEDIANCUT)
    first, *others = (f.picture.quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    durations = [frame.milliseconds for frame in frames]
    first.save(path, save_all=True, append_images=others, duration=durations, loop=0)


def with_detours(position, line):
    """The winning `line`, in which a few cards stop in the bouquet on their way home."""
    moves = []
    detours = steps_since = 0
    for move in line:
        detour = Move(move.card, Target.BOUQUET)
        goes_home = move.to is Target.FOUNDATION
        is_due = detours < DETOURS and steps_since >= STEPS_BETWEEN_DETOURS
        steps_since += 1
        if is_due and goes_home and RULES.allows(position, detour):
            moves.append(detour)
            detours, steps_since = detours + 1, 0
        moves.append(move)
        position = position.after(move)
    return moves


def _ask_for_a_hint(game, position):
    """Play hints until one has a reason. Returns its frame, the position after, and the count."""
    moves_made = 0
    while True:
        game.send("h")
        picture = game.picture("Hint: ")
        move = next(move for move in RULES.moves(position) if f"Hint: {move.label}" in game.text)
        has_reason = f"{move.label}, " in game.text
        position, moves_made = position.after(move), moves_made + 1
        game.send("\r")
        game.expect(rf"Moves {moves_made}\b")
        if has_reason:
            return Frame(picture, 2600), position, moves_made


def _win(game, last_keys):
    """Make the last move with animation on, and film the flowers until they stop growing."""
    game.send(":animation full\r")
    game.expect("Animation: full")
    game.send(last_keys)
    game.expect("You won")
    growing = []
    while game.read(1):
        game.drain(BETWEEN_UPDATES_SECONDS)
        growing.append(render(game.screen))
    grown = Frame(game.picture(r"(?s)\bpar \d+.*perfect"), 1600)
    growing = growing[:: 1 + len(growing) // BLOOM_FRAMES]
    game.send(":animation off\r")
    game.expect("Animation: off")
    return [*_spread(growing, BLOOM_MILLISECONDS), grown]


def _review(game):
    game.send(":review\r")
    game.expect("Costliest")
    game.wait_for(lambda: "Pricing" not in game.text, "the end of the pricing")
    summary = game.picture("Costliest")
    game.send("\r")
    costly = game.picture("tell me")
    game.send("b")
    better = game.picture("Better: ")
    return [Frame(summary, 2000), Frame(costly, 2000), Frame(better, 3000)]


def _spread(pictures, milliseconds):
    each = max(_SHORTEST_FRAME_MILLISECONDS, round(milliseconds / max(1, len(pictures)), -1))
    return [Frame(picture, int(each)) for picture in pictures]
