import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.games import Clock

pytest.register_assert_rewrite("tests.support.player")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _no_gc_callbacks():
    """Hypothesis leaves one, in which Python would swallow what a later test's signal raises."""
    gc.callbacks.clear()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def samples():
    """A folder of other programs' files, which are not ours to ship."""
    beside = Path(__file__).parents[2] / "shared" / "samples"
    folder = Path(os.environ.get("IPYMINES_SAMPLES", beside))
    if not folder.is_dir():
        pytest.skip(
            "other programs' sample files are not here; name their folder in IPYMINES_SAMPLES"
        )
    return folder


@pytest.fixture(scope="session")
def manifest(samples):
    return json.loads((samples / "manifest.json").read_text(encoding="utf-8"))
