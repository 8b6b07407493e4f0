"""Using the map from Playwright, with a real mouse."""

_SPOT = """(root, type) => {
    const { projection, stage, scene } = root.view;
    const { left, top } = stage.getBoundingClientRect();
    const things = type === "edge" ? scene.edges : scene.nodes;
    const heaviest = [...things.key.keys()].sort((a, b) => things.weight[b] - things.weight[a]);
    for (const index of heaviest) {
        const [x1, y1, x2, y2] = type === "edge" ? projection.segment(index) : [0, 1, 0, 1].map(
            (axis) => (axis ? projection.y : projection.x)[index]);
        const [x, y] = [Math.round(left + (x1 + x2) / 2), Math.round(top + (y1 + y2) / 2)];
        const [across, down] = [x - left - stage.clientLeft, y - top - stage.clientTop];
        if (across < 2 || down < 2 || across > projection.width - 2 || down > projection.height - 2) continue;
        const found = y < innerHeight && projection.pick(across, down);
        if (found?.type !== type || found.index !== index) continue;
        const nodes = type === "edge" ? [things.source[index], things.target[index]] : [index];
        return { x, y, key: things.key[index], names: nodes.map((node) => scene.labels[node]) };
    }
}"""


def drawn_map(page):
    """The map's element, once it is drawn."""
    root = page.locator(".coatviz-map[data-drawn]")
    root.wait_for()
    return root


def find_spot(page, kind="edge"):
    """Where the heaviest "edge" or "node" that nothing covers is: x, y, key and names."""
    spot = drawn_map(page).evaluate(_SPOT, kind)
    assert spot, f"no {kind} is in view"
    return spot


def click_edge(page):
    """Click an edge of the Network page, and wait for its detail. Returns the two inventors' names."""
    spot = find_spot(page)
    page.mouse.click(spot["x"], spot["y"])
    page.get_by_role("link", name="Open this pair").wait_for()
    return spot["names"]
