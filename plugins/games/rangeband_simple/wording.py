"""An attack of the simple game in words and facts, with the ruleset's values that it rests on."""

import rangeband as rb
from rangeband_simple.tables import Roll, Test, Wound


def explained(shot: rb.Shot, rule: Roll, target_number: int, test: Test, wound: Wound) -> rb.Setup:
    summary = f"Needs {test.number} or {'more' if rule.hits == 'over' else 'less'} on {test.dice}."
    for naturals, result in ((rule.always_hits, "hits"), (rule.always_misses, "misses")):
        if naturals:
            summary += f" A roll of {' or '.join(map(str, naturals))} always {result}."
    uses = [("roll",), ("weapons", shot.weapon, "dice"), ("weapons", shot.weapon, "damage")]
    return rb.Setup(test, wound, {"target_number": target_number, "needs": test.number}, summary, uses)
