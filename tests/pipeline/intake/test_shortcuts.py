"""Passing over plain cells gives what working on every cell gives."""

import random

import numpy as np
import pyarrow as pa

from pipeline.intake.values import cells, numbers
from pipeline.intake.values.cells import TextColumn, tidy


def texts(draw, characters, count):
    return ["".join(draw.choices(characters, k=draw.randrange(7))) for _ in range(count)]


def test_no_untidy_text_is_passed_over(monkeypatch):
    draw = random.Random(0)
    characters = [*"abcdefgh12" * 4, *'  ="\t\x7f\xa0\u200b']
    columns = [pa.array(texts(draw, characters, 4))[draw.randrange(3) : 3] for _ in range(600)]
    columns += [pa.array(["a", '="007"']), pa.array(["", ""]), pa.array([], pa.string())]
    quick = list(map(tidy, columns))
    monkeypatch.setattr(cells, "_may_be_untidy", lambda _: True)
    assert quick == list(map(tidy, columns)) != columns


def test_plain_numbers_are_read_as_any_others(monkeypatch):
    edges = ["0.250", "01.250", "1.000", "-1.001", "999.999", "-999.999", "1000.000", "-0.000", "100"]
    column = TextColumn.of([*edges, *texts(random.Random(0), "0011225789..,-£", 5000)])
    quick = numbers.read_numbers(column)
    monkeypatch.setattr(numbers, "PLAIN", "never")
    slow = numbers.read_numbers(column)
    np.testing.assert_array_equal([quick.point, quick.comma], [slow.point, slow.comma])
    assert quick.votes == slow.votes
    assert quick.currencies().array().to_pylist() == slow.currencies().array().to_pylist()
