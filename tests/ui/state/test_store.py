from dataclasses import dataclass

import pytest
from cachetools import TTLCache

from multinom_ui.state import store

MEGABYTE = 2**20


@dataclass
class Work:
    size: int = 0


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """An empty store like the real one, whose time is the test's."""
    now, real = [0], store._kept
    empty = TTLCache(real.maxsize, real.ttl, lambda: now[0], real.getsizeof)
    monkeypatch.setattr(store, "_kept", empty)
    return now


def has(key):
    return store.kept(key, lambda: None) is not None


def test_when_the_room_runs_out_what_was_used_longest_ago_goes():
    for student in range(40):
        store.kept(student, lambda: Work(100 * MEGABYTE))
        assert has(0)
    assert [student for student in range(40) if has(student)] == [0, *range(31, 40)]


def test_work_that_has_grown_is_weighed_again():
    store.kept("other", lambda: Work(600 * MEGABYTE))
    store.kept("own", Work).size = 600 * MEGABYTE
    assert has("own")
    assert not has("other")


def test_even_empty_things_are_bounded_in_number():
    for student in range(110_000):
        store.kept(student, Work)
    assert not has(0)


def test_a_thing_lasts_for_four_hours_from_its_last_use(clock):
    store.kept("own", Work)
    for clock[0], is_there in (14_000, True), (28_000, True), (43_000, False):
        assert has("own") == is_there
