import pyarrow as pa
import pytest

from pipeline.simulation import Town


@pytest.fixture(scope="package")
def town():
    return Town(600)


@pytest.fixture(scope="package")
def rows(town):
    return pa.concat_tables(town.statements()).to_pandas(date_as_object=False)
