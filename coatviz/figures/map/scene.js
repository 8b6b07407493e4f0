// Reads `Scene.packed`, and places a scene on a screen.

const NODE_SCALE = 0.72; // Nodes are drawn inside their room in the layout, so that short edges show.

/** Equal for equal scenes, and cheap to read. */
function sceneVersion(bytes) {
  return bytes.subarray(0, 8).join(".");
}

function unpackScene(bytes) {
  const buffer = new Uint8Array(bytes).buffer; // A copy, since typed arrays must be aligned.
  const length = new DataView(buffer).getUint32(8, true);
  const scene = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 12, length)));
  let offset = 12 + length;
  const columns = (Type, count, ...names) =>
    Object.fromEntries(names.map((name) => [name, new Type(buffer, (offset += 4 * count) - 4 * count, count)]));
  const [nodeCount, edgeCount] = [scene.labels.length, scene.edgeCount];
  scene.nodes = {
    ...columns(Float32Array, nodeCount, "x", "y", "radius", "weight", "importance"),
    ...columns(Int32Array, nodeCount, "key", "subject"),
  };
  scene.edges = {
    ...columns(Float32Array, edgeCount, "weight", "confidence"),
    ...columns(Int32Array, edgeCount, "key", "source", "target", "subject"),
  };
  const { importance } = scene.nodes;
  scene.byImportance = new Uint32Array(nodeCount).map((_, node) => node).sort((a, b) => importance[b] - importance[a]);
  scene.version = sceneVersion(bytes);
  return scene;
}

/** The camera that shows the whole scene: its centre, and pixels for a unit of the layout. */
function fitCamera(scene, width, height) {
  const [left, bottom, right, top] = scene.box;
  const margin = scene.labels.length < 300 ? 90 : 20; // A small graph needs room for every label.
  const scale = Math.min((width - margin) / (right - left), (height - margin / 2 - 10) / (top - bottom), 30);
  return { x: (left + right) / 2, y: (bottom + top) / 2, scale: Math.max(scale, 1e-6) };
}

/** A scene through a camera, in pixels from the top left corner. */
class Projection {
  constructor(scene, camera, width, height) {
    Object.assign(this, { scene, camera: { ...camera }, width, height });
    const { scale } = camera;
    this.x = scene.nodes.x.map((x) => width / 2 + (x - camera.x) * scale);
    this.y = scene.nodes.y.map((y) => height / 2 - (y - camera.y) * scale);
    // Close up, marks grow more slowly than distances, which opens up a crowded team.
    const unit = scale < 3 ? scale : Math.sqrt(3 * scale);
    this.radius = scene.nodes.radius.map((radius) => Math.max(0.6, radius * unit * NODE_SCALE));
    this.thinnestGrey = Math.min(1.4, Math.max(0.45, 0.42 * scale));
    this.thinnest = Math.max(this.thinnestGrey, scene.thinnest);
    this.weightUnit = Math.max(1, scene.edges.weight.reduce((a, b) => Math.max(a, b), 0) / 100);
  }

  /** Widths come in steps, so that edges can be drawn in batches. */
  widthStep(edge) {
    return Math.round(2 * Math.log2(Math.max(1, this.scene.edges.weight[edge] / this.weightUnit)));
  }

  length(edge) {
    const from = this.scene.edges.source[edge], to = this.scene.edges.target[edge];
    return Math.sqrt((this.x[to] - this.x[from]) ** 2 + (this.y[to] - this.y[from]) ** 2);
  }

  lineWidth(step, coloured = true) {
    return (coloured ? this.thinnest : this.thinnestGrey) * 2 ** (0.26 * step);
  }

  /** An edge's ends. An arrow keeps to its right and stops at its target's rim, so that both ways show. */
  segment(edge) {
    const [from, to] = [this.scene.edges.source[edge], this.scene.edges.target[edge]];
    const [x1, y1, x2, y2] = [this.x[from], this.y[from], this.x[to], this.y[to]];
    if (!this.scene.directed) return [x1, y1, x2, y2];
    const length = this.length(edge) || 1;
    const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
    const [side, rim] = [this.lineWidth(this.widthStep(edge)), Math.min(this.radius[to], length / 2)];
    return [x1 - dy * side, y1 + dx * side, x2 - dy * side - dx * rim, y2 + dx * side - dy * rim];
  }

  showsNode(node) {
    const [x, y, radius] = [this.x[node], this.y[node], this.radius[node]];
    return x > -radius && y > -radius && x < this.width + radius && y < this.height + radius;
  }

  /** Whether the edge's bounding box meets a box. */
  meets(edge, left, top, right, bottom) {
    const from = this.scene.edges.source[edge], to = this.scene.edges.target[edge], { x, y } = this;
    return !(
      (x[from] < left && x[to] < left) || (x[from] > right && x[to] > right) ||
      (y[from] < top && y[to] < top) || (y[from] > bottom && y[to] > bottom)
    );
  }

  /** What is at a point: a node, or else the nearest edge, coloured ones before grey. */
  pick(x, y) {
    const { nodes, edges, subjects } = this.scene;
    let [best, least] = [null, 1];
    for (let node = 0; node < nodes.x.length; node++) {
      const dx = this.x[node] - x, dy = this.y[node] - y;
      const gap = Math.sqrt(dx * dx + dy * dy) - this.radius[node] + (nodes.importance[node] ? 0 : 1);
      if (gap < least) [best, least] = [{ type: "node", index: node }, gap];
    }
    if (best) return best;
    least = 6;
    for (let edge = 0; edge < edges.key.length; edge++) {
      if (!this.meets(edge, x - 12, y - 12, x + 12, y + 12)) continue;
      const [x1, y1, x2, y2] = this.segment(edge);
      const [dx, dy] = [x2 - x1, y2 - y1];
      const along = Math.max(0, Math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1)));
      const distance = Math.hypot(x1 + along * dx - x, y1 + along * dy - y);
      const gap = distance - this.lineWidth(this.widthStep(edge)) / 2 + (subjects[edges.subject[edge]].muted ? 4 : 0);
      if (gap < least) [best, least] = [{ type: "edge", index: edge }, gap];
    }
    return best;
  }
}
