import pytest

from scorekeeper.db import engine as database


@pytest.fixture
def impatient(monkeypatch):
    """Ask for this before the app, so that a test need not sit through the whole wait."""
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 1)
