from itertools import count

import pytest

from scorekeeper.groups import service as groups
from tests.support.clients import Api
from tests.transfer.histories import export, play_a_bit_of_everything


@pytest.fixture
def new_instance(make_app, tmp_path):
    """Makes another, empty, instance. It is on SQLite whatever the first one is on."""
    numbers = count()

    def make():
        app = make_app(INSTANCE=str(tmp_path / f"other{next(numbers)}"), DATABASE_URL="")
        with app.app_context():
            return Api(app.test_client(), groups.home_group().key)

    return make


@pytest.fixture
def archive(new_instance):
    """From another instance, so that `api` starts empty."""
    source = new_instance()
    play_a_bit_of_everything(source)
    return export(source)
