"""The co-inventor map, its filters, and the detail of whatever is clicked."""

from coatviz.ui.frame import set_up_page
from coatviz.ui.network.controls import draw_filters
from coatviz.ui.network.explorer import draw_explorer
from coatviz.ui.network.lists import draw_lists
from coatviz.ui.session import current_analysis, empty_state

set_up_page("Network")
analysis = current_analysis()
if not len(analysis.corpus.pairs):
    empty_state(
        "The network is empty",
        "Every patent here names a single inventor, so there are no pairs to draw. If that is wrong, check "
        "the separator between names on the Corpus page. Topics and inventors can still be explored.",
        "pages/topics.py",
        "See the topics",
    )

draw_lists(analysis, draw_explorer(analysis, draw_filters(analysis)))
