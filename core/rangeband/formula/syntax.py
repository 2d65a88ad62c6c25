"""A formula's text as a tree. Python parses it, and nothing is ever passed to `eval`."""

import ast
import re
from contextlib import suppress
from functools import lru_cache

from rangeband import limits
from rangeband.names import quoted


@lru_cache(maxsize=1024)  # A formula is compiled again to be bound or split.
def parse(text: str, a_distance: str) -> ast.expr:
    """Raises `ValueError`, with advice on the usual slips."""
    if len(text) > limits.FORMULA_LENGTH:
        raise ValueError(f"longer than the limit of {limits.FORMULA_LENGTH:,} characters")
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "''", text)
    # Python warns of such things as "1if", and nothing here needs a backslash.
    if "\\" not in text and not re.search(r"(?<!\w)[0-9][0-9._]*+[^\W\d]|#", bare):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.parse(text, mode="eval").body
    raise ValueError(f"cannot read {quoted(text)}{_advice(bare, a_distance)}")


def _advice(bare: str, a_distance: str) -> str:
    if re.search(r"&&|\|\||\b(AND|OR|NOT)\b", bare):
        return ". Write and, or, not, in small letters"
    if re.search(r"(?<![=!<>])=(?!=)", bare):
        return ". To compare, write == or >= or <="
    if re.search(r"[0-9] ?(?!(?:and|or|if|else|not)\b)[a-z]", bare):
        return f". A distance goes in quotes, as {a_distance}, and a formula cannot roll dice"
    return ""
