"""A weapon's bands, and a ruleset's inputs, as text."""

from rangeband.engine.ranges import Ranges
from rangeband.exact import decimal_text
from rangeband.report.layout import columns, paragraphs, stand_in_lines, wrap
from rangeband.rules.ruleset import Ruleset


def range_rows(ranges: Ranges) -> list[list[str]]:
    return [
        ["Band", "Up to", "Modifier"],
        *(
            [
                band.name,
                f"{decimal_text(ranges.limits[band.name])} {ranges.unit}",
                f"{band.modifier:+}" if band.modifier else "0",
            ]
            for band in ranges.bands
        ),
    ]


def ranges_text(ranges: Ranges) -> str:
    notes = [f"Minimum range: {decimal_text(ranges.minimum)} {ranges.unit}"] if ranges.minimum else []
    if ranges.unused:
        notes.append(f"These do not change the bands: {', '.join(ranges.unused)}.")
    return paragraphs(
        [*wrap(f"{ranges.weapon} ({ranges.rules.name})"), *columns(range_rows(ranges), "<>>")],
        [
            *(line for note in (*notes, *ranges.notes) for line in wrap(note)),
            *stand_in_lines(ranges.stand_ins),
        ],
    )


def inputs_text(rules: Ruleset) -> str:
    """Every input, with what it takes and its default."""
    rows = []
    for name, spec in rules.inputs.items():
        expected = f"{'any' if spec.many else 'one'} of: {', '.join(spec.choices)}"
        expected = expected if spec.type == "choice" and len(spec.choices) <= 100 else rules.inputs.expected(name)
        default = "" if spec.default in (None, ()) else f" Default: {rules.inputs.text(name, spec.default)}."
        stand_in = " (stand-in)" if rules.origin("inputs", name, "default").stand_in else ""
        text = f"{spec.help} {expected[:1].upper()}{expected[1:]}.{default}{stand_in}{' Required.' * spec.required}"
        rows.append([name, text])
    return paragraphs(
        [*wrap(f"Inputs of {rules.name}, as key=value:"), *columns(rows, "<<")],
        wrap(", ".join(rules.measures), "Measures, for --event: ", 2),
    )
