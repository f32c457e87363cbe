import pytest

from pipeline.segments.segment import segment_clients
from tests.pipeline.segments.books import personas, planted


@pytest.fixture(scope="package")
def book():
    return planted(personas, 4, blanks=0.03)[0]


@pytest.fixture(scope="package")
def result(book):
    return segment_clients(book)
