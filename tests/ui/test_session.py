import gc
import shutil
import threading
import weakref

from coatviz.analysis import Analysis
from coatviz.runs import layout
from coatviz.ui import ahead
from coatviz.ui.session import analysis_of
from tests.browsing import wait_until

PAGES = ("topics", "network", "landscape", "time", "find")


def test_tabs_share_one_copy_of_a_result_and_a_replaced_one_is_freed(finished_run, open_page):
    def copies():
        gc.collect()
        return [thing for thing in gc.get_objects() if type(thing) is Analysis and thing not in earlier]

    earlier = weakref.WeakSet()
    earlier.update(copies())
    tabs = [open_page(page, run=finished_run.id) for page in PAGES]
    assert not any(tab.exception for tab in tabs)
    (first,) = map(weakref.ref, copies())

    result = finished_run.path / layout.RESULT
    shutil.copyfile(result, result.with_suffix(".new")).replace(result)
    for tab in tabs:
        tab.run()
    assert len(copies()) == 1
    assert first() is None


def test_home_works_out_the_newest_run_ahead_of_the_first_click(finished_run, open_page, monkeypatch):
    monkeypatch.setattr(ahead, "allowed", threading.Event())
    ahead.allowed.set()
    assert not open_page().exception
    assert wait_until(lambda: {"pairs", "inventors"} <= vars(analysis_of(finished_run)).keys(), 60)
