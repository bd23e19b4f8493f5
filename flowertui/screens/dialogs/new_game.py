"""The dialog that deals a new game."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Offset
from textual.widgets import Label, Static

from flowertui.dealer.grader import ANY
from flowertui.model import InputError, Rules
from flowertui.model.code_text import is_code
from flowertui.model.grades import GRADES
from flowertui.model.rules import RULE_SETS
from flowertui.screens.dialogs.base import CHOSEN, Dialog, LineInput, RowList, Words, button
from flowertui.screens.dialogs.choices import rules_in_brief
from flowertui.session.commands import opener_of
from flowertui.session.session import Session
from flowertui.session.switcher import EASY_KIND, WINNABLE_KIND
from flowertui.widgets.key_bar import KeyHint, clickable

_UNGRADED = {
    ANY: "A plain shuffle. It may not be winnable.",
    WINNABLE_KIND: "A shuffle that is proven winnable.",
    EASY_KIND: "Dealt backwards from a win, so winnable.",
}
_LABEL_WIDTH = 7


class _NumberLine(LineInput):
    """While this line is empty, a letter or a space is first offered to the dialog as a key."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        is_answer = not self.value and (key == "space" or (character or "").isalpha())
        return not is_answer and super().check_consume_key(key, character)


class NewGameScreen(Dialog[Callable[[], object]]):
    """This dialog chooses the rules and the deal, and is dismissed with a function that deals.

    Each part has keys of its own, so the focus stays on the number's line.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "step_rules(-1)"),
        Binding("down", "step_rules(1)"),
        Binding("tab,shift+tab", "toggle_default"),
        Binding("left", "if_no_number('step_kind(-1)')", priority=True),
        Binding("right", "if_no_number('step_kind(1)')", priority=True),
        Binding("y,Y,space", "if_no_number('deal')", priority=True),
        Binding("n,N,q,backspace", "if_no_number('dismiss')", priority=True),
    ]
    KEY_HINTS = (
        KeyHint("↑↓", "rules", "step_rules(1)"),
        KeyHint("←→", "kind", "step_kind(1)"),
        KeyHint("Enter", "deal", "deal", priority=2),
        KeyHint("Esc", "play on", "dismiss", priority=1),
    )
    AUTO_FOCUS = "LineInput"

    def __init__(self, session: Session, kind: str = "") -> None:
        super().__init__("New game")
        self._session = session
        self._wanted_kind = kind or session.switcher.usual_kind()
        self._makes_default = False
        self._rule_sets = RowList(
            *(Content(f"{each.short_name:10}{rules_in_brief(each)}") for each in RULE_SETS.values())
        )
        self._rule_sets.can_focus = False
        self._rule_sets.highlighted = list(RULE_SETS).index(session.settings.rules)
        self._number = _NumberLine(placeholder="or a deal such as 617, or a code")
        self._kinds, self._note = Words(id="kinds"), Words(id="note")
        self._ending = Words(id="ending")
        usual = _in_words(self._rules, self._allowed(session.switcher.usual_kind()))
        self.box.border_subtitle = f"Your default: {usual}"
        self._draw()

    def contents(self) -> ComposeResult:
        if self._session.game.is_under_way:
            is_saved = self._session.autosave.try_save()
            fate = "Recent games keeps it." if is_saved else "It is not saved."
            yield Static(f"Leave this game? {fate}", classes="preface")
        yield self._rule_sets
        yield self._kinds
        yield Horizontal(Label("Number".ljust(_LABEL_WIDTH + 1)), self._number)
        yield self._note
        yield self._ending

    @property
    def point_of_focus(self) -> Offset:
        return self._number.cursor_screen_offset if self._number.value else super().point_of_focus

    @property
    def _rules(self) -> Rules:
        return list(RULE_SETS.values())[self._rule_sets.highlighted or 0]

    @property
    def _offered_kinds(self) -> list[str]:
        return [*_UNGRADED, *(GRADES if self._rules.has_grades else ())]

    def _allowed(self, kind: str) -> str:
        return kind if kind in self._offered_kinds else ANY

    @property
    def _kind(self) -> str | None:
        """The kind of deal that is chosen; None if a number is typed instead."""
        return None if self._number.value.strip() else self._allowed(self._wanted_kind)

    @property
    def _kind_to_remember(self) -> str | None:
        """None if only the rules can become the default. The settings have no place for `easy`."""
        return self._kind if self._kind == self._wanted_kind != EASY_KIND else None

    def _draw(self) -> None:
        grades = [self._chip(grade) for grade in GRADES]
        if not self._rules.has_grades:
            grades = [Content.styled(f" none under {self._rules.short_name} rules", "$faint")]
        self._kinds.show(
            Content.assemble("Deal".ljust(_LABEL_WIDTH), *map(self._chip, _UNGRADED)),
            Content.assemble("Grade".ljust(_LABEL_WIDTH), *grades),
        )
        if is_code(self._number.value):
            note = "A game code brings its own rules."
        elif self._kind is None:
            note = "The same ID always gives the same cards."
        else:
            note = _UNGRADED.get(self._kind, f"A winnable deal that is graded {self._kind}.")
        self._note.show(Content.styled(note, "$faint"))
        tick = "x" if self._makes_default else " "
        default = f" [{tick}] Make default: {_in_words(self._rules, self._kind_to_remember)}"
        self._ending.show(
            clickable(Content.assemble(("Tab", "$flower bold"), default), "toggle_default"),
            Content.assemble(button("Deal", "deal"), "  ", button("Play on", "dismiss")),
        )

    def _chip(self, kind: str) -> Content:
        chip = Content.styled(f" {kind} ", CHOSEN if kind == self._kind else "")
        return clickable(chip, f"choose_kind({kind!r})")

    def on_option_list_option_highlighted(self) -> None:
        self._draw()

    def on_input_changed(self) -> None:
        self._draw()

    def on_input_submitted(self) -> None:
        self.action_deal()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (action == "if_no_number" and self._number.value)

    async def action_if_no_number(self, action: str) -> None:
        await self.run_action(action)

    def action_step_rules(self, step: int) -> None:
        self._rule_sets.highlighted = ((self._rule_sets.highlighted or 0) + step) % len(RULE_SETS)

    def action_step_kind(self, step: int) -> None:
        kinds = self._offered_kinds
        place = kinds.index(self._allowed(self._wanted_kind))
        self.action_choose_kind(kinds[(place + step) % len(kinds)])

    def action_choose_kind(self, kind: str) -> None:
        self._wanted_kind = kind
        self._number.clear()
        self._draw()

    def action_toggle_default(self) -> None:
        self._makes_default = not self._makes_default
        self._draw()

    def action_deal(self) -> None:
        switcher, rules = self._session.switcher, self._rules
        start: Callable[[], None]
        if self._kind:
            start = partial(switcher.start_kind, self._kind, rules)
        else:
            try:
                start = opener_of(self._session, self._number.value, rules)
            except InputError as error:
                self._note.show(Content.styled(str(error), "$flower"))
                return
        if self._makes_default:
            switcher.make_default(rules, self._kind_to_remember)
        self.dismiss(start)


def _in_words(rules: Rules, kind: str | None) -> str:
    if kind is None:
        return f"{rules.short_name} rules"
    return f"{rules.short_name}, {'any deal' if kind == ANY else kind}"
