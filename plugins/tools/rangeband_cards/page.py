"""A roster's cards and its reference sheet, as one page of HTML."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import rangeband as rb
from rangeband_cards.additions import played_with
from rangeband_cards.card import Card, CardMaker
from rangeband_cards.parts import Grid, Part, stand_ins_of
from rangeband_cards.sheet import sheet
from rangeband_cards.words import stand_ins_in_words
from rangeband_rosters import Roster, Unit

MOST_BOXES = 200


@contextmanager
def collector_paused() -> Iterator[None]:
    """Every shot is kept until the page is made, and searching them for garbage would double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@collector_paused()
def cards_html(roster: Roster) -> str:
    """A page that needs no other file and no script, and has its styles in one element."""
    import jinja2

    maker = CardMaker(roster.rules)
    with rb.batch():
        cards = [_card(maker, roster.name, unit) for unit in roster.units.values()]
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    text = cache(templates.get_template("text.html").make_module().text)  # type: ignore[attr-defined]
    macros = templates.get_template("parts.html").make_module({"most_boxes": MOST_BOXES, "text": text})

    @cache  # Most parts are on many cards.
    def drawn(part: Part) -> str:
        return str(getattr(macros, type(part).__name__.lower())(part))

    return templates.get_template("cards.html").render(
        roster=roster,
        cards=cards,
        sheet=[part for part in sheet(maker.anybody) if not isinstance(part, Grid) or part.rows],
        played_with=played_with(roster.rules),
        drawn=drawn,
        stand_ins=lambda parts: stand_ins_in_words(stand_ins_of(parts)),
    )


def _card(maker: CardMaker, file: str, unit: Unit) -> Card:
    try:
        return maker.card(unit)
    except rb.InputError as error:
        raise rb.InputError.of([rb.Problem(file, ("units", unit.name), str(error))], error.about) from None
    except rb.LimitError as error:
        raise rb.LimitError(f"{file}: units.{unit.name}: {error}") from None
