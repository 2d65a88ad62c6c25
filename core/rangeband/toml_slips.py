"""What is wrong with text that is not valid TOML, in words for someone who does not know TOML."""

import re

_TOKEN = re.compile(
    r"""
      (?P<comment>\#[^\n]*+)
    | (?P<text>\"\"\"(?:[^\\]|\\.)*?\"{3,5} | '''.*?'{3,5} | "(?!"")(?:[^"\\\n]|\\[^\n])*+" | '(?!'')[^'\n]*+')
    | (?P<stray>["'])
    """,
    re.VERBOSE | re.DOTALL,
)
_CURLY = re.compile("[“”‘’„]")
_VALUE = re.compile(r"(?:^|[=\[,])\s*+([^\s\"\[\]{},=][^\"\[\]{},=]*+)(?![=\"])")
_PLAIN_VALUE = re.compile(r"true|false|[-+]?[0-9][0-9_]*(\.[0-9_]+)?")
_STRAIGHT = "use straight quotes, \" or '"
_FLAGS = dict.fromkeys(("yes", "on", "true"), "true") | dict.fromkeys(("no", "off", "false"), "false")
_SHOWN = 70


def slip_in(text: str, complaint: str) -> tuple[int, str]:
    """The line of the mistake that tomllib made this `complaint` of, and what it is."""
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", complaint)
    number = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
    cause = complaint[: place.start()] if place else complaint
    bare, stray = _outline(text)
    # tomllib looks on for a closing quote or bracket, and so may stop on a later line than the one at fault.
    if stray is not None and stray <= number:
        number, advice = stray, _quote_advice(lines[stray - 1], bare[stray - 1])
    elif stray is None and (opened := _unclosed_bracket(bare)) and opened <= number:
        number, advice = opened, "a [ has no closing ]"
    else:
        advice = _line_advice(bare[number - 1], cause)
    line = lines[number - 1].strip(" \t\r")
    return number, f"{advice}. The line reads: {line[:_SHOWN]}" if line else advice


def _outline(text: str) -> tuple[list[str], int | None]:
    """The lines with comments and quoted text left out, up to the first quote that is not closed, and its line."""
    kept, start = [], 0
    for token in _TOKEN.finditer(text):
        kept.append(text[start : token.start()])
        start = token.end()
        if token["stray"]:
            lines = ("".join(kept) + token["stray"]).split("\n")
            return lines, len(lines)
        if token["text"]:
            kept.append('""' + "\n" * token["text"].count("\n"))
    return "".join([*kept, text[start:]]).split("\n"), None


def _quote_advice(line: str, bare: str) -> str:
    """`bare` ends with the quote that is not closed."""
    quote = bare[-1]
    if _CURLY.search(bare):
        return f"the opening quote is curly: {_STRAIGHT}"
    if quote == "'" and re.search(r'""\w', bare):
        return "an apostrophe ends the text early: put the text in double quotes"
    if re.search(r"=\s*[^\s\"'\[{][^=\"]*[\"']$", bare):
        return 'text, dice and distances need quotes on both sides, as in "2d6" or \'12"\''
    if re.search(r"[“”‘’](?!\w)", line):
        return f"the closing quote is curly: {_STRAIGHT}"
    return "the closing quote is missing"


def _unclosed_bracket(bare: list[str]) -> int | None:
    """The line of the first [ that nothing closes."""
    opened: list[int] = []
    for number, line in enumerate(bare, 1):
        for bracket in re.findall(r"[\[\]]", line):
            if bracket == "[":
                opened.append(number)
            elif opened:
                opened.pop()
    return opened[0] if opened else None


def _line_advice(bare: str, cause: str) -> str:
    if "\u00a0" in bare:
        return "it holds a non-breaking space, as web pages do: type its spaces again"
    if _CURLY.search(bare):
        return f"the quotes are curly: {_STRAIGHT}"
    if cause.startswith(("Cannot", "Duplicate")):
        return "this key or table is given twice, or is added to after its { } has closed"
    if "\\" in cause or "hex value" in cause:
        return "text with a backslash needs single quotes"
    if bare.count("{") > bare.count("}"):
        return "a { needs its } on the same line"
    if re.search(r",\s*}", bare):
        return "no comma may come before a }"
    if re.match(r"Expected '[=\]]|Invalid (statement|initial character)", cause):
        if "=" in bare or bare.lstrip().startswith("["):
            return 'a name with spaces or signs in it needs quotes, as in [weapons."long rifle"]'
        return "expected key = value, or a [table]. A comment begins with #"
    return _value_advice(bare.partition("=")[2] if "=" in bare else bare, cause)


def _value_advice(values: str, cause: str) -> str:
    if not values.strip():
        return "the value is missing"
    if re.fullmatch(r"\s*[-+]?([0-9]+,|\.|0)[0-9]+\s*", values):
        return "write a number as 7, 0.5 or 1500"
    for found in _VALUE.finditer(values):
        value = found[1].strip()
        if _PLAIN_VALUE.fullmatch(value):
            continue
        if value.lower() in _FLAGS:
            return f"write {_FLAGS[value.lower()]} for {value}, in small letters and without quotes"
        return "text, dice and distances need quotes"
    if cause.startswith("Unclosed"):
        return "a comma is missing, on this line or at the end of the one above"
    return cause[0].lower() + cause[1:]
