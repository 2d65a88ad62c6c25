"""From a formula's tree to closures, with every name and kind checked on the way."""

import ast
import re
from collections.abc import Collection
from decimal import Decimal
from typing import Literal, NamedTuple

from rangeband import limits
from rangeband.exact import exact
from rangeband.formula.conditions import Conditions, Side, joined, truth
from rangeband.formula.numbers import OPERATORS, Numbers
from rangeband.formula.syntax import parse
from rangeband.formula.terms import (
    AlreadyReported,
    Evaluate,
    Scope,
    Term,
    Vocabulary,
    literal_term,
    local_term,
)
from rangeband.names import find_name, match_name, quoted

Wanted = Literal["condition", "whole", "number", "distance", "value"]

# Each function, with how many values it takes.
_FUNCTIONS = {"min": range(2, 100), "max": range(2, 100), "abs": (1,), "floor": (1, 2), "ceil": (1, 2), "given": (1,)}
_BARE_DISTANCE = re.compile(r"[-0-9., /]+(?:[^\W\d][\w -]*\.?|[\"']+)?")


class Failure(NamedTuple):
    """A fixed part that could not be worked out. That matters only if the formula comes to read it."""

    kind: type[Exception]
    cause: str


class Compiler:
    """Compiles one formula. `names` and `locals` are what it reads.

    With `splits`, each largest part that reads no local goes into `fixed`, and the formula takes those parts'
    values in place of a shot.
    """

    def __init__(self, text: str, vocabulary: Vocabulary, splits: bool = False) -> None:
        self.names: dict[str, None] = {}
        self.locals: dict[str, None] = {}
        self.fixed: list[Evaluate] = []
        self._text = text
        self._vocabulary = vocabulary
        self._splits = splits
        self._numbers = Numbers(text, vocabulary.units)
        self._conditions = Conditions(self._numbers)
        self._seen: list[Term] = []
        self._reading_locals: dict[ast.AST, bool] = {}
        self._depth = 0

    def formula(self, wanted: Wanted) -> Term:
        """Raises `ValueError`."""
        if wanted == "distance" and _BARE_DISTANCE.fullmatch(self._text):
            return self._numbers.number(literal_term(self._text))
        term = self._term(parse(self._text, self._numbers.a_distance))
        if wanted == "value":
            if term.kind == "table" and (term.member or term.row):
                raise self._numbers.mistake("is a whole table: say which of its values")
            return self._numbers.number(term) if self._numbers.is_distance(term) else term
        if term.literal is not None and term.kind != "text" and (term.kind == "flag") != (wanted == "condition"):
            raise ValueError(f"expected {'a condition' if wanted == 'condition' else 'a number'}, got {self._text}")
        if wanted == "condition":
            return Term("flag", truth(term))
        return self._as_number(self._numbers.number(term), wanted)

    def parts(self, later: Collection[str]) -> dict[str, Term]:
        """The largest pieces, by their text, that work something out from locals but from none of `later`."""
        found: dict[str, Term] = {}
        nodes: list[ast.AST] = [parse(self._text, self._numbers.a_distance)]
        while nodes:
            node = nodes.pop(0)
            self.locals = {}
            if isinstance(node, ast.Name) or not isinstance(node, ast.expr):
                continue
            if not isinstance(node, ast.Tuple | ast.List | ast.Set):
                term = self._term(node)
                if term.local or not self.locals:
                    continue
                if term.kind != "table" and self.locals.keys().isdisjoint(later):
                    found[self._source(node)] = term
                    continue
            nodes[:0] = ast.iter_child_nodes(node)
        return found

    def _as_number(self, term: Term, wanted: Wanted) -> Term:
        mistake = self._numbers.mistake
        if wanted == "distance" and term.kind != "distance":
            raise mistake("is a bare number, where a distance needs a unit")
        if wanted != "distance" and term.kind == "distance":
            raise mistake(f"is a distance: divide it, as in distance // {self._numbers.a_distance}")
        if wanted == "whole" and term.kind == "number":
            raise mistake("may not be whole: say how to round, with //, floor or ceil")
        return term._replace(kind="whole") if term.kind == "flag" else term

    def _term(self, node: ast.expr) -> Term:
        self._depth += 1
        if self._depth > limits.FORMULA_DEPTH:
            raise ValueError(f"nested deeper than the limit of {limits.FORMULA_DEPTH}")
        if self._vocabulary.parts and (part := self._vocabulary.parts.get(self._source(node))):
            term = part
        elif self._splits and not self._reads_a_local(node):
            term = self._fixed(node)
        else:
            term = self._build(node)
        self._depth -= 1
        if term.kind == "broken":
            raise AlreadyReported
        if term.local and term.kind != "table":
            self.locals[term.local] = None
        self._seen.append(term)
        return term

    def _reads_a_local(self, node: ast.AST) -> bool:
        if node not in self._reading_locals:
            if isinstance(node, ast.Name):
                names, functions = self._vocabulary.names, self._vocabulary.functions
                name = find_name(node.id, names)
                reads = bool((name and names[name].local) or find_name(node.id, functions))
            else:
                reads = any(map(self._reads_a_local, ast.iter_child_nodes(node)))
            self._reading_locals[node] = reads
        return self._reading_locals[node]

    def _fixed(self, node: ast.expr) -> Term:
        self._splits = False
        term = self._build(node)
        self._splits = True
        if term.literal is not None:
            return term
        place = len(self.fixed)
        self.fixed.append(term.value)

        def value(scope: Scope) -> object:
            found = scope.shot[place]
            if type(found) is Failure:
                raise found.kind(found.cause)
            return found

        return term._replace(value=value)

    def _build(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=str() | bool() as value):
                return literal_term(value)
            case ast.Constant(value=int() | float() as value):
                return literal_term(exact(value if isinstance(value, int) else Decimal(self._source(node))))
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(value=holder, attr=key) if member := self._term(holder).member:
                return member(key)
            case ast.Subscript(value=holder, slice=key) if (table := self._lookup(holder)).row:
                return table.row(table, self._term(key))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                holds = truth(self._term(operand))
                return Term("flag", lambda scope: not holds(scope))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                times = literal_term(-1 if isinstance(sign, ast.USub) else 1)
                return self._numbers.arithmetic(ast.Mult, self._term(operand), times)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
                return self._numbers.arithmetic(type(op), self._term(left), self._term(right))
            case ast.BoolOp(op=op, values=values):
                conditions = [truth(self._term(value)) for value in values]
                return Term("flag", joined(conditions, either=isinstance(op, ast.Or)))
            case ast.Compare(left=left, ops=ops, comparators=others):
                sides = [self._side(side) for side in (left, *others)]
                return Term("flag", joined(list(map(self._conditions.comparison, sides, ops, sides[1:]))))
            case ast.IfExp(test=test, body=body, orelse=orelse):
                return self._conditions.choose(truth(self._term(test)), self._term(body), self._term(orelse))
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self._call(name, [self._term(argument) for argument in arguments])
        raise ValueError(
            f"{quoted(self._source(node))} is not allowed. A formula has + - * / // %, comparisons, "
            f"in, and, or, not, if ... else, and the functions {', '.join(_FUNCTIONS)}."
        )

    def _source(self, node: ast.expr) -> str:
        return self._text.encode()[node.col_offset : node.end_col_offset].decode()  # A formula is one line.

    def _side(self, node: ast.expr) -> Side:
        if isinstance(node, ast.Tuple | ast.List | ast.Set):
            return [self._term(item) for item in node.elts]
        return self._term(node)

    def _name(self, typed: str) -> Term:
        if typed in ("true", "false"):
            return literal_term(typed == "true")
        names = self._vocabulary.names
        if find_name(typed, names) is None:
            if typed.lower() in ("yes", "no"):
                raise ValueError(f"unknown name {typed!r}. Write true or false, or the flag's name alone.")
            if any(find_name(typed, term.choices or ()) for term in self._seen):
                raise ValueError(f"unknown name {typed!r}. A choice goes in quotes: '{typed}'.")
            if find_name(typed, self._vocabulary.lookups):
                raise ValueError(f"{typed} is a lookup: say which row, as in {typed}[...]")
        name = match_name("name", typed, names)
        if not names[name].local:
            self.names[name] = None
        return names[name]

    def _lookup(self, node: ast.expr) -> Term:
        if not isinstance(node, ast.Name):
            return self._term(node)
        table = self._vocabulary.lookups[match_name("lookup", node.id, self._vocabulary.lookups)]
        if table.kind == "broken":
            raise AlreadyReported
        return table

    def _call(self, typed: str, arguments: list[Term]) -> Term:
        added = self._vocabulary.functions
        name = match_name("function", typed, [*_FUNCTIONS, *added])
        if name in added:
            if len(arguments) != 1 or not isinstance(arguments[0].literal, str):
                raise ValueError(f"{name}() takes one name, in quotes")
            return local_term(f"{name}.{arguments[0].literal}", added[name])
        if len(arguments) not in _FUNCTIONS[name]:
            raise ValueError(f"{name}() cannot take {len(arguments)} values")
        if name == "given":
            return Term("flag", lambda scope: arguments[0].value(scope) is not None)
        return self._numbers.call(name, arguments)
