"""Tables for a notebook."""

from rangeband.engine.odds import Odds
from rangeband.engine.ranges import Ranges
from rangeband.exact import decimal_text, percent_text
from rangeband.report.layout import html_table, stand_in_lines
from rangeband.report.ranges import range_rows


def odds_html(odds: Odds) -> str:
    kinds, means = odds.prepared.rules.measures, odds.means
    rows = [["Measure", "Mean", "1 or more", "Least", "Most"]]
    for name, found in odds.measures.items():
        mean, any_at_all = decimal_text(means[name], 2), percent_text(found.at_least(1))
        rows.append([kinds[name].label, mean, any_at_all, str(min(found)), str(max(found))])
    events = [["Event", "Chance"], *([text, percent_text(chance)] for text, chance in odds.events.items())]
    caption = " ".join(["Exact odds." if odds.exact else "An estimate.", *stand_in_lines(odds.prepared.stand_ins)])
    return html_table(caption, rows) + (html_table("", events) if odds.events else "")


def ranges_html(ranges: Ranges) -> str:
    return html_table(" ".join([f"{ranges.weapon}.", *stand_in_lines(ranges.stand_ins)]), range_rows(ranges))
