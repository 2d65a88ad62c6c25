"""The engine's results, each worded once. Importing this teaches `report` and `as_json` all of them."""

from rangeband.wording import attack, json, odds, ranges, working

__all__ = ["attack", "json", "odds", "ranges", "working"]
