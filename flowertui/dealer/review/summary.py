"""This module words a reviewed game's prices: each one, and their sum against perfect play."""

from flowertui.dealer.prices import Price
from flowertui.dealer.review.step_prices import StepPrices
from flowertui.model.wording import plural
from flowertui.solver import Verdict


def price_tag(price: Price | None) -> str:
    """Return `+2` for an exact price, `+2?` for one that is not proven, and nothing for none."""
    if not price or price.extra is None:
        return ""
    return f"+{price.extra}" + ("" if price.is_exact else "?")


def price_in_words(price: Price) -> str:
    """Word the price of a step that leaves the game winnable."""
    if not price.is_exact:
        return f"{price_tag(price)} (not proven: {price.at_least} to {price.at_most})"
    return price_tag(price) if price.extra else "best"


def headlines(prices: StepPrices, *, is_pricing: bool = False) -> list[tuple[str, ...]]:
    """Set the player's moves against perfect play, in a few sentences for each span of rules.

    While `is_pricing`, nothing is called undecided or unknown, since the Dealer is still looking.
    """
    spans = [span for span in prices.spans if len(span) > 1] or prices.spans[-1:]
    if spans == prices.spans[-1:]:
        return [_headline(prices, spans[0], is_pricing=is_pricing)]
    found = []
    for span in spans:
        rules = prices.states[span.start].rules.short_name
        headline = _headline(prices, span, is_pricing=is_pricing)
        found.append((f"Under {rules} rules, from step {span.start}", *headline))
    return found


def _headline(prices: StepPrices, span: range, *, is_pricing: bool) -> tuple[str, ...]:
    first, last = prices.states[span.start], prices.states[span[-1]]
    shortest = prices.distances[span.start]
    made = plural(last.moves - first.moves, "move")
    if shortest.verdict is Verdict.LOST:
        return made, "There was no win from the start"
    if shortest.moves is None:
        return (made,) if is_pricing else (made, "Perfect play is not known")
    if last.position.is_won and shortest.at_least == last.moves - first.moves:
        return (f"{made}: a perfect game",)
    perfect = f"Perfect play takes {_range_in_words(shortest.at_least, shortest.moves)}"
    end = max(index for index in span if prices.distances[index].verdict is Verdict.WINNABLE)
    if end < span[-1]:
        if prices.distances[end + 1].verdict is Verdict.LOST:
            return f"{made}, lost at step {end + 1}", perfect
        return made if is_pricing else f"{made}, undecided from step {end + 1}", perfect
    whole = prices.price_between(span.start, end)
    waste = _range_in_words(whole.at_least or 0, whole.at_most or 0)
    return f"{made}{'' if last.position.is_won else ' so far'}, {waste} wasted", perfect


def _range_in_words(least: int, most: int) -> str:
    return str(most) if least == most else f"{least} to {most}"
