import pytest

from tests.app.export.graphs import hero_graph


@pytest.fixture
def hero(tmp_path):
    return hero_graph(tmp_path / "art")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"
