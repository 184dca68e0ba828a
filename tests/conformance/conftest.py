from functools import cache

import pytest

from tests.conformance.ports import csharp_runner, web_runner
from tests.conformance.runners.python import run_job


@pytest.fixture(scope="session")
def runner(tmp_path_factory):
    """Gives the function that runs a list of jobs on the player in a language."""

    @cache
    def build(language):
        if language == "python":
            return lambda jobs: list(map(run_job, jobs))
        return {"javascript": web_runner, "csharp": csharp_runner}[language](
            tmp_path_factory.mktemp(language)
        )

    return build
