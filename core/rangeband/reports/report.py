"""A report, and the two functions by which any kind of result says how it is worded and what its JSON is."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any

from rangeband.reports.blocks import Block, StandIns
from rangeband.reports.html import html_of
from rangeband.reports.layout import paragraphs
from rangeband.reports.terminal import lines_of


class Report:
    """Blocks, in sections that are shown apart. A section with nothing to say is left out."""

    def __init__(self, *sections: Iterable[Block]) -> None:
        said = (tuple(block for block in section if _says_something(block)) for section in sections)
        self.sections = tuple(filter(None, said))

    def __add__(self, other: "Report") -> "Report":
        return Report(*self.sections, *other.sections)

    def __str__(self) -> str:
        return paragraphs(*([line for block in section for line in lines_of(block)] for section in self.sections))

    def _repr_html_(self) -> str:
        return "".join(html_of(block) for section in self.sections for block in section)


def _says_something(block: Block) -> bool:
    return bool(block.keys) if isinstance(block, StandIns) else True


@singledispatch
def report(result: object, everything: bool = False) -> Report:
    """A result in words. A long one is shortened, unless `everything` is wanted."""
    raise TypeError(f"a {type(result).__name__} has no report")


@singledispatch
def as_json(result: object) -> dict[str, Any]:
    """What `--json` prints for a result. For a `Report`, its blocks, each with its `kind`."""
    raise TypeError(f"a {type(result).__name__} has no JSON")


class Reported:
    """A result that prints, and shows in a notebook, as its `report`."""

    __slots__ = ()

    def __str__(self) -> str:
        return str(report(self))

    def _repr_html_(self) -> str:
        return report(self)._repr_html_()


@report.register
def _itself(result: Report, everything: bool = False) -> Report:
    return result


@as_json.register
def _report_json(result: Report) -> dict[str, Any]:
    sections = [[{"kind": type(block).__name__, **_plain(block)} for block in section] for section in result.sections]
    return {"sections": sections}


def _plain(value: Any) -> Any:
    if hasattr(value, "_fields"):
        return {field: _plain(getattr(value, field)) for field in value._fields}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
