"""What help says. It is made from the keymap, the rules and the commands, so that it stays true.

The first page is for the moment that the player is in. It tells them nothing about the position
that only the Dealer could know, unless they have asked the Dealer already.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from flowertui.model import Rules, Target
from flowertui.model.game import Game
from flowertui.model.moves import BOUQUET_SLOTS, Area
from flowertui.model.rules import Build
from flowertui.results.summaries import rules_in_words
from flowertui.screens.context import UiContext
from flowertui.session.commands import COMMANDS
from flowertui.session.session import Session
from flowertui.solver import Verdict


class Row(NamedTuple):
    """A row is a key or a gesture, and what it does. If it has an `action`, it is a button."""

    key: str
    does: str
    action: str = ""


class HelpPage(NamedTuple):
    """A page is a tab of the help dialog: a paragraph, a list of rows, and a closing note."""

    tab: str
    preface: str
    rows: tuple[Row, ...] = ()
    note: str = ""
    example_of: Rules | None = None  # the rules whose building is shown with cards
    shortcuts: Mapping[str, str] = {}  # keys that close help with an action, which may be empty


_HOW_TO_MOVE = Row("Two keys", "The card's, then its target's")
_TITLES_IN_AN_EXERCISE = {
    "restart": "Start this table again",
    "new": "Skip this table",
    "menu": "All the lessons",
}


def for_game(ui: UiContext) -> list[HelpPage]:
    """The pages for the game in play. Their actions are the names of commands."""
    game = ui.session.game
    if game.position.is_won:
        now = _after_a_win(ui)
    elif loss := _known_loss(ui.session):
        now = _after_a_loss(ui, loss)
    elif game.is_under_way:
        now = _in_mid_game(ui)
    else:
        now = _before_the_first_move(ui)
    titles = {
        name: command.title
        for name, command in COMMANDS.items()
        if not command.why_absent(ui.session)
    }
    return [now, *_reference(ui, game, titles)]


def for_exercise(ui: UiContext, game: Game, commands: Collection[str]) -> list[HelpPage]:
    """The pages for a lesson or a puzzle, in which only `commands` work."""
    titles = {
        name: _TITLES_IN_AN_EXERCISE.get(name, command.title)
        for name, command in COMMANDS.items()
        if name in commands
    }
    first = ("hint", "undo", "restart", "new", "menu")
    rows = (
        _HOW_TO_MOVE,
        *(Row(ui.keymap.how(name), titles[name], name) for name in first if name in titles),
        Row("Esc", "Leave this table", "leave"),
    )
    preface = f"{_what_is_allowed(game.rules)} Your own game waits, untouched."
    now = HelpPage("Now", preface, rows, shortcuts={"1": "", "2": "restart"})
    return [now, *_reference(ui, game, titles)]


def for_review(game: Game) -> list[HelpPage]:
    """The pages for a review. Their actions are those of the review screen."""
    rows = (
        Row("←→ ↑↓", "Back or on: one step, or ten"),
        Row("Home End", "The first step, or the last"),
        Row("Enter", "The next costly move", "costly"),
        Row("t", "Try a costly move again", "try"),
        Row("b", "The better move, then its line", "better"),
        *([] if game.position.is_won else [Row("p", "Play on from here, with help", "play_on")]),
        Row("Esc", "Back to your game", "back"),
    )
    preface = "Each move is set against the shortest win."
    note = "✓ is a best move, +2 wasted two moves, and ✗ lost the game. ? is not proven."
    return [HelpPage("Now", preface, rows, note), _rules(game.rules)]


# The first page of a game's help


def _before_the_first_move(ui: UiContext) -> HelpPage:
    game = ui.session.game
    order = "ace to king" if game.rules.ordered_foundations else "in any order"
    preface = f"Send every card home to the foundations, {order}. {_what_is_allowed(game.rules)}"
    rows = (
        _example_move(ui),
        *_same_key_twice(game),
        Row("Click", "A card, then its target"),
        _command(ui, "hint"),
        _command(ui, "learn"),
        _command(ui, "menu"),
    )
    return HelpPage("Now", preface, rows)


def _in_mid_game(ui: UiContext) -> HelpPage:
    game = ui.session.game
    commands = ("undo", "hint", "nudge", "collect", "find", "menu")
    preface = "A move is two keys: the card's, then its target's."
    if game.options.obvious_move:
        preface += " The same key twice makes the obvious move."
    note = "To move a run, hold its top card and choose a bed that takes a deeper one."
    return HelpPage("Now", preface, tuple(_command(ui, name) for name in commands), note)


def _after_a_loss(ui: UiContext, loss: str) -> HelpPage:
    has_moved = ui.session.game.can_undo
    ways_back = ("undo", "rescue", "review", "restart") if has_moved else ("rescue",)
    rows = tuple(_command(ui, name) for name in (*ways_back, "rules", "new"))
    rescue = "goes back to where you could still win" if has_moved else "offers gentler rules"
    return HelpPage("Now", loss, rows, f"A rescue {rescue}. It counts as help.")


def _after_a_win(ui: UiContext) -> HelpPage:
    commands = ("review", "practice", "share", "stats", "new", "daily")
    preface = "You won. The review shows which moves were wasted, and lets you try them again."
    return HelpPage("Now", preface, tuple(_command(ui, name) for name in commands))


def _known_loss(session: Session) -> str | None:
    """Why the game is over, if the player can see that or has had the Dealer's help."""
    game = session.game
    if game.is_stuck:
        return "No card can move."
    if session.shuttling.is_proven:
        return "Only shuttling is left: no move gets anywhere."
    proof = session.analyser.cached(game.history.state)
    if session.autosave.record.helped and proof and proof.verdict is Verdict.LOST:
        return "The Dealer has proved that this game cannot be won from here."
    return None


def _example_move(ui: UiContext) -> Row:
    """A legal move on this table, with its keys. It is chosen with no thought of winning."""
    position, keys = ui.session.game.position, ui.pile_keys
    moves = ui.session.game.rules.moves(position)
    for move in sorted(moves, key=lambda move: move.to is not Target.FOUNDATION):
        source = keys.get(position.find(move.card))
        target = keys[position.landing(move) if move.to.is_bed else move.to]
        if source and target:
            return Row(f"{source} then {target}", f"Takes {move.label}")
    return _HOW_TO_MOVE


def _what_is_allowed(rules: Rules) -> str:
    if rules.build is Build.ANY_CARD:
        beds = "Any card may lie on any other."
    else:
        beds = f"Beds build down {rules.build.value}, and an empty one takes any card."
    if not rules.bouquet_room:
        return f"{beds} Cards leave the bouquet, but never enter it."
    limit = f"up to {BOUQUET_SLOTS}" if rules.bouquet_room == BOUQUET_SLOTS else "any number of"
    return f"{beds} The bouquet holds {limit} cards, all free to move."


def _same_key_twice(game: Game) -> list[Row]:
    return [Row("Key twice", "The obvious move")] if game.options.obvious_move else []


def _command(ui: UiContext, name: str) -> Row:
    return Row(ui.keymap.how(name), COMMANDS[name].title, name)


# The pages behind it


def _reference(ui: UiContext, game: Game, titles: Mapping[str, str]) -> list[HelpPage]:
    """The rules, the mouse, and the keys and names of the commands that `titles` has."""
    return [
        _rules(game.rules),
        HelpPage("Mouse", "", tuple(_gestures(game)), "The words in the footer are buttons."),
        HelpPage("Keys", "", tuple(row for row in _keys(ui, game, titles) if row.key)),
        _typed_commands(ui, titles),
    ]


def _rules(rules: Rules) -> HelpPage:
    return HelpPage("Rules", f"{rules.name}. {rules_in_words(rules)}", example_of=rules)


def _gestures(game: Game) -> Iterator[Row]:
    yield Row("Click", "A card, then its target")
    yield Row("Drag", "A card, or a run by its deepest card")
    if game.options.obvious_move:
        yield Row("Double click", "The obvious move")
    yield Row("Right click", "Send a card home")
    yield Row("Click a fold", "Show the cards behind its +8")
    yield Row("Click felt", "Put the card back")


def _keys(ui: UiContext, game: Game, titles: Mapping[str, str]) -> Iterator[Row]:
    keymap, label = ui.keymap, ui.keymap.label
    yield Row(keymap.keys_of_row(Area.BED), "A bed")
    yield Row(f"{label('slot1')}..{label(f'slot{BOUQUET_SLOTS}')}", "A card of the bouquet")
    yield Row(label("foundation"), "To the foundation")
    if game.rules.bouquet_room:
        yield Row(label("bouquet"), "To the bouquet")
    if game.rules.take_back:
        yield Row(keymap.keys_of_row(Area.FOUNDATION), "Take from a foundation")
    yield from _same_key_twice(game)
    yield Row("".join(map(label, ("left", "up", "down", "right"))), "Move the cursor")
    yield Row(label("select"), "Pick up, put down")
    yield Row(label("up") + label("down"), "Hold more or less of a run")
    yield Row(label("up"), "Walk into a folded bed")
    yield Row("Esc", "Put back")
    yield Row(f"{label('scroll-up')} {label('scroll-down')}".strip(), "Move through a fold")
    for name, title in titles.items():
        yield Row(label(name), title, name)


def _typed_commands(ui: UiContext, titles: Mapping[str, str]) -> HelpPage:
    prompt = ui.keymap.label("prompt")
    rows = (Row(f"{prompt}{name}", title, name) for name, title in sorted(titles.items()))
    preface = f"Type a command, or a move such as {prompt}7h-3. Tab completes it."
    return HelpPage("Commands", preface, tuple(rows))
