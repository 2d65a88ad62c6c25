"""Formulas: Python's syntax, checked once and turned into closures. Nothing is ever passed to `eval`."""

import ast
import math
import operator
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from rangeband import limits
from rangeband.errors import Problem, RulesetError
from rangeband.exact import exact, plain_marks, simplest
from rangeband.formula.terms import Kind, Scope, Term, Vocabulary
from rangeband.names import find_name, match_name, quoted

Wanted = Literal["condition", "whole", "distance"]

_NUMERIC = ("flag", "whole", "number", "distance")
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FUNCTIONS = ("min", "max", "abs", "floor", "ceil", "given")
_WORDS = {"text": "a name", "list": "a list", "table": "a whole table"}
_UNTRUE = ("none", "", "no", "false", "off")  # A choice that a condition reads as false.
_LARGEST = 10**40


class AlreadyReported(ValueError):
    """The formula reads something that has a mistake of its own."""


class Formula:
    """A checked formula. Making one raises `ValueError`; running it raises `RulesetError` at `place`."""

    __slots__ = ("_checked", "_place", "_value", "names", "text")

    def __init__(self, text: str, vocabulary: Vocabulary, wanted: Wanted, place: Problem) -> None:
        self.text = " ".join(plain_marks(text).split())
        self._place = place
        compiler = _Compiler(self.text, vocabulary)
        self._value = compiler.whole_formula(wanted)
        self._checked = wanted != "condition"
        self.names = tuple(compiler.names)

    def __call__(self, scope: Scope) -> Any:
        try:
            value = self._value(scope)
            if not self._checked:
                return value
            value = simplest(value)
            if -limits.NUMBER <= value <= limits.NUMBER and value.denominator < _LARGEST:
                return value
            cause = f"gives a number past the limit of {limits.NUMBER:,}"
        except ZeroDivisionError:
            cause = "divides by zero"
        except (TypeError, AttributeError):
            cause = "needs a value that was not given: test for it with given()"
        except ValueError as error:
            cause = f"fails: {error}"
        raise RulesetError([Problem(self._place.file, self._place.keys, f"{quoted(self.text)} {cause}")])


class _Compiler:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.names: dict[str, None] = {}
        self._text = text
        self._vocabulary = vocabulary
        self._depth = 0

    def whole_formula(self, wanted: Wanted) -> Callable[[Scope], Any]:
        if len(self._text) > limits.FORMULA_LENGTH:
            raise ValueError(f"longer than the limit of {limits.FORMULA_LENGTH:,} characters")
        if wanted == "distance" and re.fullmatch(r"[-0-9., /]+(?:[^\W\d][\w -]*\.?|[\"']+)?", self._text):
            return self._number(_literal(self._text)).value
        term = self._term(self._parse())
        if term.literal is not None and term.kind != "text" and (term.kind == "flag") != (wanted == "condition"):
            raise ValueError(f"expected {'a condition' if wanted == 'condition' else 'a number'}, got {self._text}")
        if wanted == "condition":
            return self._truth(term)
        term = self._number(term)
        if wanted == "distance" and term.kind != "distance":
            raise ValueError(f"{quoted(self._text)} is a bare number, where a distance needs a unit")
        if wanted == "whole" and term.kind == "distance":
            raise ValueError(f"{quoted(self._text)} is a distance: divide it, as in distance // {self._a_unit()}")
        if wanted == "whole" and term.kind == "number":
            raise ValueError(f"{quoted(self._text)} may not be whole: say how to round, with //, floor or ceil")
        return term.value

    def _parse(self) -> ast.expr:
        # Python warns of such things as "1if", and nothing here needs a backslash.
        bare = re.sub(r"'[^']*'|\"[^\"]*\"", "''", self._text)
        if "\\" not in self._text and not re.search(r"(?<!\w)[0-9][0-9._]*+[^\W\d]|#", bare):
            try:
                return ast.parse(self._text, mode="eval").body
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                pass
        hint = ""
        if re.search(r"&&|\|\||\b(AND|OR|NOT)\b", bare):
            hint = ". Write and, or, not, in small letters"
        elif re.search(r"(?<![=!<>])=(?!=)", bare):
            hint = ". To compare, write == or >= or <="
        elif re.search(r"[0-9] ?(?!(?:and|or|if|else|not)\b)[a-z]", bare):
            hint = f". A distance goes in quotes, as {self._a_unit()}, and a formula cannot roll dice"
        raise ValueError(f"cannot read {quoted(self._text)}{hint}")

    def _a_unit(self) -> str:
        return f"'5 {self._vocabulary.units.default if self._vocabulary.units else 'm'}'"

    def _term(self, node: ast.expr) -> Term:
        self._depth += 1
        if self._depth > limits.FORMULA_DEPTH:
            raise ValueError(f"nested deeper than the limit of {limits.FORMULA_DEPTH}")
        term = self._build(node)
        self._depth -= 1
        return term

    def _build(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=str() | bool() as value):
                return _literal(value)
            case ast.Constant(value=int() | float() as value):
                return _literal(exact(value if isinstance(value, int) else Decimal(self._source(node))))
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(value=holder, attr=key) if member := self._term(holder).member:
                return member(key)
            case ast.Subscript(value=ast.Name(id=name), slice=key):
                return self._lookup(match_name("lookup", name, self._vocabulary.lookups), self._term(key))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                holds = self._truth(self._term(operand))
                return Term("flag", lambda scope: not holds(scope))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                times = _literal(-1 if isinstance(sign, ast.USub) else 1)
                return self._arithmetic(ast.Mult, times, self._term(operand))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return self._arithmetic(type(op), self._term(left), self._term(right))
            case ast.BoolOp(op=op, values=values):
                return _joined(isinstance(op, ast.Or), [self._truth(self._term(value)) for value in values])
            case ast.Compare(left=left, ops=ops, comparators=others):
                terms = [self._side(side) for side in (left, *others)]
                return _joined(False, list(map(self._comparison, terms, ops, terms[1:])))
            case ast.IfExp(test=test, body=body, orelse=orelse):
                holds = self._truth(self._term(test))
                kind, (yes, no) = self._alike([self._term(body), self._term(orelse)])
                return Term(kind, lambda scope: yes(scope) if holds(scope) else no(scope))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self._call(match_name("function", name, _FUNCTIONS), [self._term(a) for a in arguments])
        raise ValueError(
            f"{quoted(self._source(node))} is not allowed. A formula has + - * / // %, comparisons, "
            f"in, and, or, not, if ... else, and the functions {', '.join(_FUNCTIONS)}."
        )

    def _source(self, node: ast.expr) -> str:
        return ast.get_source_segment(self._text, node) or self._text

    def _name(self, typed: str) -> Term:
        if typed in ("true", "false"):
            return _literal(typed == "true")
        if find_name(typed, self._vocabulary.names) is None:
            if typed.lower() in ("yes", "no"):
                raise ValueError(f"unknown name {typed!r}. Write true or false, or the flag's name alone.")
            if any(find_name(typed, self._vocabulary.names[each].choices or ()) for each in self.names):
                raise ValueError(f"unknown name {typed!r}. A choice goes in quotes: '{typed}'.")
        name = match_name("name", typed, self._vocabulary.names)
        self.names[name] = None
        if self._vocabulary.names[name].kind == "broken":
            raise AlreadyReported
        return self._vocabulary.names[name]

    def _lookup(self, name: str, key: Term) -> Term:
        table = self._vocabulary.lookups[name]
        for choice in [key.literal] if key.literal is not None else key.choices or ():
            if find_name(str(choice), table) is None:
                raise ValueError(f"the lookup {name} has no row for {choice!r}")

        def value(scope: Scope) -> int:
            chosen = key.value(scope)
            if chosen is None:
                return 0
            row = find_name(chosen, table) if isinstance(chosen, str) else str(chosen)
            if row is None or row not in table:
                raise ValueError(f"the lookup {name} has no row for {chosen}")
            scope.used.append(("lookups", name, row))
            return table[row]

        return Term("whole", value)

    def _truth(self, term: Term) -> Callable[[Scope], Any]:
        if isinstance(term.literal, str):
            raise ValueError(f"{term.literal!r} alone is always true: compare it with something, or use `in`")
        value = term.value
        return (lambda scope: str(value(scope)).lower() not in _UNTRUE) if term.kind == "text" else value

    def _number(self, term: Term) -> Term:
        if isinstance(term.literal, str) and self._vocabulary.units:
            distance = self._vocabulary.units.parse(term.literal)
            return Term("distance", lambda _: distance)
        if term.kind not in _NUMERIC:
            hint = ": write 'NAME' in the list" if term.kind == "list" else ""
            raise ValueError(f"{quoted(self._text)} uses {_WORDS[term.kind]} where it needs a number{hint}")
        return term

    def _alike(self, terms: Sequence[Term]) -> tuple[Kind, list[Callable[[Scope], Any]]]:
        """Numbers that can be added or compared: all distances, or none. Zero needs no unit."""
        terms = [self._number(term) for term in terms]
        kinds = {term.kind for term in terms if term.literal != 0}
        if "distance" in kinds and len(kinds) > 1:
            raise ValueError(
                f"{quoted(self._text)} mixes a distance with a bare number: give its unit, as {self._a_unit()}"
            )
        kind: Kind = "distance" if "distance" in kinds else "number" if "number" in kinds else "whole"
        return kind, [term.value for term in terms]

    def _arithmetic(self, op: type, left: Term, right: Term) -> Term:
        left, right = self._number(left), self._number(right)
        lengths = (left.kind == "distance", right.kind == "distance")
        kind: Kind
        if op is ast.Mult and not all(lengths):
            kind = "distance" if any(lengths) else self._alike([left, right])[0]
        elif op is ast.Mult:
            raise ValueError(f"{quoted(self._text)} multiplies two distances")
        elif op is ast.Div and lengths == (True, False):
            kind = "distance"
        else:
            kind = self._alike([left, right])[0]
            kind = "number" if op is ast.Div else "whole" if op is ast.FloorDiv else kind
        if right.literal == 0 and op in (ast.Div, ast.FloorDiv, ast.Mod):
            raise ValueError(f"{quoted(self._text)} divides by zero")
        apply, first, second = _ARITHMETIC[op], left.value, right.value
        if op is ast.Div:  # Fraction(1, None) would be 1.
            return Term(kind, lambda scope: Fraction(first(scope), +second(scope)))
        return Term(kind, lambda scope: apply(first(scope), second(scope)))

    def _side(self, node: ast.expr) -> Term | list[Term]:
        if isinstance(node, ast.Tuple | ast.List | ast.Set):
            return [self._term(item) for item in node.elts]
        return self._term(node)

    def _comparison(self, left: Term | list[Term], op: ast.cmpop, right: Term | list[Term]) -> Callable[[Scope], Any]:
        if isinstance(left, Term) and isinstance(op, ast.In | ast.NotIn):
            holds = self._membership(left, right)
            return holds if isinstance(op, ast.In) else lambda scope: not holds(scope)
        if isinstance(left, list) or isinstance(right, list) or type(op) not in _COMPARISONS:
            raise ValueError(f"cannot read {quoted(self._text)}: compare with == != < <= > >=, or use `in`")
        compare = _COMPARISONS[type(op)]
        named = next((side for side in (left, right) if side.kind == "text" and side.literal is None), None)
        if named is None:
            if {left.kind, right.kind} == {"flag", "text"}:
                raise ValueError(f"{quoted(self._text)} compares a flag with text: write the flag's name alone")
            first, second = self._alike([left, right])[1]
            return lambda scope: compare(first(scope), second(scope))
        first, second = self._choice(left, named), self._choice(right, named)
        if isinstance(op, ast.Eq | ast.NotEq):
            return lambda scope: compare(first(scope), second(scope))
        # Choices compare in the order that they are listed: band >= 'long'.
        rank = {choice: place for place, choice in enumerate(named.choices or ())}.get
        if not named.choices:
            raise ValueError(f"{quoted(self._text)} puts text in order: use == or !=")
        return lambda scope: compare(rank(first(scope), -1), rank(second(scope), -1))

    def _membership(self, item: Term, among: Term | list[Term]) -> Callable[[Scope], Any]:
        if isinstance(among, list):
            return _joined(True, [self._comparison(item, ast.Eq(), each) for each in among]).value
        if isinstance(among.literal, str):
            return self._comparison(item, ast.Eq(), among)
        if among.kind != "list":
            raise ValueError(f"{quoted(self._text)} needs a list after `in`")
        wanted, held = self._choice(item, among), among.value
        return lambda scope: wanted(scope) in (held(scope) or ())

    def _choice(self, term: Term, among: Term) -> Callable[[Scope], Any]:
        if term.literal is None:
            if term.kind != "text":
                raise ValueError(f"{quoted(self._text)} compares a name with a {term.kind}")
            return term.value
        typed = str(term.literal)
        if among.choices is not None and not among.choices:
            raise ValueError(f"{typed!r} is never in that list: no entry has it")
        choice = typed if among.choices is None else match_name("choice", typed, among.choices)
        return lambda _: choice

    def _call(self, name: str, arguments: list[Term]) -> Term:
        counts = {"min": range(2, 100), "max": range(2, 100), "floor": (1, 2), "ceil": (1, 2)}.get(name, (1,))
        if len(arguments) not in counts:
            raise ValueError(f"{name}() cannot take {len(arguments)} values")
        if name == "given":
            return Term("flag", lambda scope: arguments[0].value(scope) is not None)
        kind, values = self._alike(arguments)
        if name in ("min", "max", "abs"):
            function: Any = {"min": min, "max": max, "abs": abs}[name]
            return Term(kind, lambda scope: function(*[value(scope) for value in values]))
        rounded = math.floor if name == "floor" else math.ceil
        if len(values) == 2:
            size, step = values
            return Term(kind, lambda scope: rounded(Fraction(size(scope), +step(scope))) * step(scope))
        if kind == "distance":
            raise ValueError(f"{name}() of a distance needs the step, as in {name}(distance, {self._a_unit()})")
        return Term("whole", lambda scope: rounded(values[0](scope)))


def _literal(value: Any) -> Term:
    kinds: dict[type, Kind] = {bool: "flag", int: "whole", Fraction: "number", str: "text"}
    return Term(kinds[type(value)], lambda _: value, literal=value)


def _joined(either: bool, conditions: Sequence[Callable[[Scope], Any]]) -> Term:
    def holds(scope: Scope) -> bool:
        for condition in conditions:
            if bool(condition(scope)) is either:
                return either
        return not either

    return Term("flag", conditions[0] if len(conditions) == 1 else holds)
