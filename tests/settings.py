"""The product's settings, on a data folder that lives as long as the test run."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="normapp-tests-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
os.environ["NORMAPP_HOME"] = _home
# Playwright runs an event loop in the thread from which tests use the ORM.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from normapp.settings import *  # noqa: E402, F403
from normapp.settings import DATABASES, HOME  # noqa: E402

# A file rather than memory, so that real server processes can share the test database.
_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATABASES["default"]["TEST"] = {
    "NAME": str(HOME / "db.sqlite3") if _sqlite else f"test_{os.getpid()}"
}
