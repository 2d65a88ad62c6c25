"""Finding an installed font for the letters that the chart's own lacks, such as those of a name in Chinese."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from rangeband_charts.look import FONT


def add_fonts(figure: Figure) -> list[str]:
    """Give each text the fonts that it needs, and return the texts that no installed font can write."""
    texts = [each for each in figure.findobj(Text) if not each.get_text().isascii()]
    letters = {letter for each in texts for letter in each.get_text() if not letter.isspace()}
    missing = letters - _held(font_manager.findfont(FONT), letters) if letters else set()
    families = [FONT]
    # matplotlib's own list of fonts is kept on disk, and so lacks any that were installed since.
    for file in sorted(font_manager.findSystemFonts(), key=_plainness) if missing else ():
        with suppress(OSError, RuntimeError):  # Some are bitmaps, which matplotlib cannot use.
            if "LastResort" not in file and (held := _held(file, missing)):  # That one draws boxes.
                font_manager.fontManager.addfont(file)
                families.append(FT2Font(file).family_name)
                missing -= held
        if not missing:
            break
    for each in texts if families[1:] else ():
        each.set_fontfamily(families)
    return list(dict.fromkeys(word for each in texts for word in each.get_text().split() if missing & set(word)))


def _held(file: str, letters: Iterable[str]) -> set[str]:
    font = FT2Font(file)
    return {letter for letter in letters if font.get_char_index(ord(letter))}


def _plainness(file: str) -> tuple[bool, str]:
    return "serif" in Path(file).name.lower(), file
