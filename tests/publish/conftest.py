import pytest

from publish.static_host import hosted, npm_pyodide


@pytest.fixture(scope="session")
def pyodide():
    return npm_pyodide()


@pytest.fixture
def host(tmp_path):
    """Serves the folder `www`."""
    with hosted(tmp_path / "www") as serving:
        yield serving
