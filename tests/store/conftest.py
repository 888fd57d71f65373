import pytest

from tests.store.devices import Device


@pytest.fixture
def phone(monkeypatch, cli):
    return Device("phone", monkeypatch, cli)


@pytest.fixture
def laptop(monkeypatch, cli):
    return Device("laptop", monkeypatch, cli)
