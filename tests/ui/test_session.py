import gc
import shutil
import weakref

from coatviz.analysis import Analysis
from coatviz.runs import layout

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
