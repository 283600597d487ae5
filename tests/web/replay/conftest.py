from tests.web.replay.records import game, kind  # noqa: F401
