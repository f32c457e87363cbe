"""A threshold has a name, so that it can be read, and so that run/method.py stores it with each run."""

import ast
import re
from pathlib import Path

import pytest

import pipeline

PACKAGES = ["concerns", "ledger"]
FILES = [path for name in PACKAGES for path in sorted((Path(pipeline.__file__).parent / name).rglob("*.py"))]
_NUMBER = re.compile(r"(?<![\w.])\d+(\.\d+)?(?![\w.])")


def is_arithmetic(node):
    return all(isinstance(each, ast.Constant | ast.BinOp | ast.operator) for each in ast.walk(node))


def is_named(statement):
    """A number in a tuple or a dictionary is not, since it would not be stored."""
    if not isinstance(statement, ast.Assign):
        return False
    (target, *_), value = statement.targets, statement.value
    if ast.unparse(target) == "RHYTHMS":  # A table, which is stored whole.
        return True
    pairs = zip(target.elts, value.elts, strict=True) if isinstance(target, ast.Tuple) else [(target, value)]
    return all(name.id.isupper() and is_arithmetic(number) for name, number in pairs)


def is_no_threshold(node, parent):
    return (
        (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))  # A docstring.
        or (isinstance(node, ast.Call) and ast.unparse(node.func) == "Field")  # A limit of the policy.
        or (isinstance(node, ast.keyword) and node.arg == "axis")
        or (isinstance(parent, ast.FormattedValue) and node is parent.format_spec)
        or (isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow) and node is parent.right)
    )


def numbers_in(node):
    if isinstance(node, ast.Constant):
        for found in _NUMBER.finditer(str(node.value)):
            yield node.lineno, float(found[0])
    for child in ast.iter_child_nodes(node):
        if not is_no_threshold(child, node) and not (isinstance(node, ast.Module) and is_named(child)):
            yield from numbers_in(child)


def bare_numbers(source):
    """Each with its line. None and one need no name."""
    return [(line, number) for line, number in numbers_in(ast.parse(source)) if number not in (0, 1)]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_every_threshold_has_a_name(path):
    assert bare_numbers(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("LATE_DAYS, SHARE = 20, 2 / 3", []),
        ("def late(days): return days > 20", [20]),
        ("LIMITS = (3, 0.5)", [3, 0.5]),
        ("QUERY = f'FROM {table} WHERE net > 0.25 * usual AND days_ago > 0'", [0.25]),
    ],
)
def test_bare_numbers_are_found_in_python_and_in_sql(source, found):
    assert [number for _, number in bare_numbers(source)] == found
