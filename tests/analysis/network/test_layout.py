import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.spatial import ConvexHull, KDTree

from coatviz.analysis.network import layout, positions
from coatviz.analysis.network.layout import arrange
from tests.corpora import planted_corpus

GRAPHS = {
    "one node": lambda: nx.empty_graph(1),
    "no edges": lambda: nx.empty_graph(300),
    "a team of 500": lambda: nx.complete_graph(500),
    "a star": lambda: nx.star_graph(400),
    "mainland and islands": lambda: nx.disjoint_union_all(
        [nx.connected_caveman_graph(60, 8), *(nx.path_graph(2 + n % 9) for n in range(40))]
    ),
}


def laid_out(network):
    radii = np.cbrt(np.random.default_rng(0).zipf(2.5, len(network)))
    return arrange(sparse.csr_array(nx.to_scipy_sparse_array(network), dtype=float), radii), radii


def assert_no_overlap(places, radii):
    a, b = KDTree(places).query_pairs(2 * radii.max(), output_type="ndarray").T
    assert (np.hypot(*(places[a] - places[b]).T) > 0.72 * (radii[a] + radii[b])).all()


@pytest.mark.parametrize("name", GRAPHS)
def test_nodes_are_apart_and_always_in_the_same_place(name):
    places, radii = laid_out(GRAPHS[name]())
    assert np.isfinite(places).all()
    assert_no_overlap(places, radii)
    assert (laid_out(GRAPHS[name]())[0] == places).all()


@pytest.mark.parametrize("large", [layout.LARGE, 200])
def test_edges_are_short_and_islands_lie_outside_the_mainland(large, monkeypatch):
    monkeypatch.setattr(layout, "LARGE", large)
    network = GRAPHS["mainland and islands"]()
    places, radii = laid_out(network)
    a, b = np.array(network.edges).T
    assert np.median(np.hypot(*(places[a] - places[b]).T)) < np.ptp(places[:, 0]) / 25
    assert_no_overlap(places, radii)
    shore = ConvexHull(places[:480]).equations
    assert ((places[480:] @ shore[:, :2].T + shore[:, 2]).max(axis=1) > 0).all()


def test_the_layout_is_kept_and_a_damaged_copy_is_made_again(home):
    first = positions(planted_corpus())
    (kept,) = (home / "layouts").glob("places-*")
    np.save(kept, first + 1)
    assert (positions(planted_corpus()) == first + 1).all()
    kept.write_bytes(kept.read_bytes()[:150])
    assert (positions(planted_corpus()) == first).all()
