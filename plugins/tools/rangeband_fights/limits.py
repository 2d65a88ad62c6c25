"""The limits of a fight. docs/limits.md states each."""

import rangeband as rb

WORK = 6_000_000
SAMPLING_WORK = 300_000_000
ODDS_WORK = 20_000_000
MOST_OUTCOMES = 20_000
MOST_ACTIONS = 50_000_000
MOST_ROUNDS = 20_000
MOST_TOLD = 20_000
MOST_STEPS = 1_000
MOST_FIGHTS = 1_000
MOST_BARS = 120


def check_count(name: str, count: object, least: int, most: int) -> None:
    if type(count) is not int or count < least:
        raise rb.InputError(f"{name}: expected a whole number, {least} or more, got {count}", about=name)
    if count > most:
        raise rb.LimitError(f"{name}: {count:,} is past the limit of {most:,}")
