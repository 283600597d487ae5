import os

import pytest


def skip_unless_ci(reason):
    """CI installs everything, so there a missing program is a failure."""
    if os.environ.get("CI"):
        pytest.fail(f"{reason} In CI that is a failure.")
    pytest.skip(reason)
