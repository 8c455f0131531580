"""One browser of each engine serves every test. Each test's server is an origin of its own."""

from pathlib import Path

import pytest

from tests.engines import browsers
from tests.engines.phone import Phone
from tests.engines.proxy import running_proxy

ENGINES = ("webkit", "firefox")


def pytest_ignore_collect(config):
    """These tests run only when this folder, or something in it, is named."""
    named = (config.invocation_params.dir / arg.partition("::")[0] for arg in config.args)
    here = Path(__file__).resolve().parent
    return None if any(path.resolve().is_relative_to(here) for path in named) else True


@pytest.fixture(scope="session")
def proxy():
    with running_proxy() as port:
        yield port


@pytest.fixture(scope="session")
def webkit(tmp_path_factory, proxy):
    with browsers.webkit(tmp_path_factory.mktemp("webkit"), proxy) as driver:
        yield driver


@pytest.fixture(scope="session")
def firefox(tmp_path_factory, proxy):
    with browsers.firefox(tmp_path_factory.mktemp("firefox"), proxy) as driver:
        yield driver


@pytest.fixture(params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture
def new_phone(request, engine, server):
    """Opens the server as on home Wi-Fi, unless `secure`, which allows a service worker."""
    drivers = []

    def open_phone(admitted=True, secure=False, engine=engine):
        drivers.append(request.getfixturevalue(engine))
        phone = Phone(drivers[-1], f"http://127.0.0.1:{server.port}" if secure else server.origin)
        phone.open(f"/join/{server.key}" if admitted else "/")
        assert phone.run("return isSecureContext") is secure
        phone.expect("return [innerWidth, innerHeight]", [browsers.WIDTH, browsers.HEIGHT])
        return phone

    yield open_phone
    # A page left open would go on asking for its game.
    for driver in drivers:
        driver.get("about:blank")


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture
def other_engine(engine):
    return next(other for other in ENGINES if other != engine)
