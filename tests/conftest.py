import os

import pytest


@pytest.fixture(autouse=True, scope="session")
def scratch_home(tmp_path_factory):
    os.environ["HEARSAY_HOME"] = str(tmp_path_factory.mktemp("home"))
