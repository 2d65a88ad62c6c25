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
_BARE_VALUE = re.compile(r"(?:=|(?<=[^ ]) *[\[,])\s*+([^\s\"'\[\]{},=][^\"\[\]{},=]*+)(?!=)")
_PLAIN_VALUE = re.compile(r"true|false|[-+]?[0-9_]+(\.[0-9_]+)?([eE][-+]?[0-9]+)?|[0-9]{4}-[0-9]{2}-[0-9T:.Z+ -]+")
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
    elif (opened := _unclosed_list(bare, number)) is not None:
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
    if _CURLY.search(bare):
        return "the opening quote is curly: use straight quotes, \" or '"
    if re.search(r'""\w*[^",\]}]*\'$', bare) and bare.count('""') and "'" in line and '"' not in line:
        return "an apostrophe ends the text early: put the text in double quotes"
    if re.search(r"=\s*[^\s\"'\[{][^=\"]*[\"']$", bare):
        return 'text, dice and distances need quotes around them, as in "2d6" or \'12"\''
    if _CURLY.search(line[line.rfind(bare[-1]) :]):
        return "the closing quote is curly: use straight quotes, \" or '"
    return f"the closing quote, {bare[-1]}, is missing"


def _unclosed_list(bare: list[str], number: int) -> int | None:
    """The line on which a list began, if it is still open where a new key or table starts, or the text ends."""
    opened: list[int] = []
    ends = not "".join(bare[number:]).strip()
    starts_anew = re.match(r"""\s*(\[|[\w"'. -]+=)""", bare[number - 1])
    for place, line in enumerate(bare[: number - 1 if starts_anew else number], 1):
        for bracket in re.findall(r"[\[\]]", line):
            opened[-1:] = [*opened[-1:], place] if bracket == "[" else []
    return opened[0] if opened and (starts_anew or ends) else None


def _line_advice(bare: str, cause: str) -> str:
    if "\u00a0" in bare:
        return "it holds a non-breaking space, as web pages do: type its spaces again"
    if _CURLY.search(bare):
        return "the quotes are curly: use straight quotes, \" or '"
    if cause.startswith("Cannot"):
        return "this key or table is given twice, or is added to after its { } has closed"
    if "\\" in cause or "hex value" in cause:
        return "a backslash needs single quotes around the text"
    if re.match(r"\s*\[*[^=\]]*(\w +\w|[^\w\s\[.\"-]|[^\x00-\x7f])[^=\]]*[=\]]", bare):
        return 'a name with spaces or signs in it needs quotes, as in [weapons."long rifle"]'
    for found in _BARE_VALUE.finditer(bare.partition("=")[1] + bare.partition("=")[2]):
        value = found[1].strip()
        if value.lower() in _FLAGS and value not in ("true", "false"):
            return f"write {_FLAGS[value.lower()]} for {value}, in small letters and without quotes"
        if not _PLAIN_VALUE.fullmatch(value):
            return "text, dice and distances need quotes"
    if bare.count("{") > bare.count("}"):
        return "a { needs its } on the same line"
    if bare.count("[") > bare.count("]") and bare.lstrip().startswith("["):
        return "a [ has no closing ]"
    return cause[0].lower() + cause[1:]
