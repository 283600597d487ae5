from threading import Thread

import pytest

from adjudicator.engine.errors import StoreError
from adjudicator.store import Store


def test_closing_waits_for_a_query_that_is_under_way_and_refuses_later_ones(tmp_path):
    store = Store(tmp_path)
    database, closing = store.journal.database, Thread(target=store.close)
    with database.transaction() as sql:
        closing.start()
        closing.join(0.2)
        assert closing.is_alive()
        assert sql.rows("SELECT 1") == [(1,)]
    closing.join()
    with pytest.raises(StoreError, match="closed"):
        database.rows("SELECT 1")
