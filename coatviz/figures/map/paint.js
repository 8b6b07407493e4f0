// Draws a projection on a 2D context. Users' text only ever reaches `fillText`.

const LABEL_LENGTH = 32;

function shorten(text, length) {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}

/** `look` is { dark: 0 or 1, font, only: the subjects to keep in colour, or null for the scene's own }. */
function paintMap(context, projection, look) {
  const { scene } = projection;
  const muted = scene.subjects.map((subject, number) => (look.only ? !look.only.includes(number) : subject.muted));
  const grey = scene.subjects.at(-1).colours[look.dark];
  const colours = scene.subjects.map((subject, number) => (muted[number] ? grey : subject.colours[look.dark]));
  const lit = paintEdges(context, projection, muted, colours);
  const isLit = (node) =>
    look.only ? lit[node] || !muted[scene.nodes.subject[node]] : scene.nodes.importance[node] > 0;
  const nodes = scene.byImportance.filter((node) => projection.showsNode(node));
  paintNodes(context, projection, nodes, look, (node) => {
    const subject = scene.nodes.subject[node];
    return !isLit(node) ? grey : muted[subject] ? "#858c98" : colours[subject];
  });
  paintLabels(context, projection, nodes.filter(isLit), look);
}

/** Grey goes under colour, long under short, thin under thick. Returns which nodes have a coloured edge. */
function paintEdges(context, projection, muted, colours) {
  const { edges, uncertain, directed } = projection.scene;
  const lit = new Uint8Array(projection.x.length);
  const batches = new Map();
  const inView = [0, 0];
  for (let edge = 0; edge < edges.key.length; edge++) {
    if (!projection.meets(edge, 0, 0, projection.width, projection.height)) continue;
    const subject = edges.subject[edge];
    const coloured = muted[subject] ? 0 : 1;
    const sure = coloured && edges.confidence[edge] < uncertain ? 0 : 1;
    const short = projection.length(edge) < projection.width / 14 ? 1 : 0;
    const layer = ((coloured * 4 + short * 2 + sure) * 64 + projection.widthStep(edge)) * colours.length + coloured * subject;
    if (!batches.has(layer)) batches.set(layer, { coloured, sure, short, edges: [] });
    batches.get(layer).edges.push(edge);
    if (coloured) lit[edges.source[edge]] = lit[edges.target[edge]] = 1;
    inView[coloured]++;
  }
  // Lines within one pixel are drawn many times faster, which a team of hundreds needs.
  const thinning = inView[0] + inView[1] > 40_000 ? 0.45 / projection.thinnest : 1;
  for (const [, { coloured, sure, short, edges: batch }] of [...batches].sort(([a], [b]) => a - b)) {
    const width = projection.lineWidth(projection.widthStep(batch[0]), coloured) * thinning;
    context.strokeStyle = context.fillStyle = colours[edges.subject[batch[0]]];
    context.lineWidth = width;
    // In a crowd, long lines fade most, or they would bury the teams that they pass over.
    const crowding = Math.max(0, Math.min(1, Math.log((inView[coloured] + 1) / 500) / Math.log(30)));
    context.globalAlpha = (0.9 - crowding * (short ? 0.15 : 0.66)) * (coloured && sure ? 1 : 0.55);
    context.setLineDash(sure ? [] : dashes(width));
    // A path for each edge: one long path that crosses itself is far slower to fill.
    for (const edge of batch) paintEdge(context, projection.segment(edge), directed && width);
  }
  context.setLineDash([]);
  context.globalAlpha = 1;
  return lit;
}

function dashes(width) {
  return [3 + 2 * width, 2 + width];
}

function paintEdge(context, [x1, y1, x2, y2], arrowWidth) {
  if (arrowWidth) {
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    const head = Math.min(3 + 3 * arrowWidth, length / 2) / length;
    const [dx, dy] = [(x2 - x1) * head, (y2 - y1) * head];
    context.beginPath();
    context.moveTo(x2, y2);
    [x2, y2] = [x2 - dx, y2 - dy];
    context.lineTo(x2 - 0.42 * dy, y2 + 0.42 * dx);
    context.lineTo(x2 + 0.42 * dy, y2 - 0.42 * dx);
    context.fill();
  }
  context.beginPath();
  context.moveTo(x1, y1);
  context.lineTo(x2, y2);
  context.stroke();
}

function traceCircle(context, x, y, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function paintNodes(context, projection, nodes, look, colourOf) {
  const { x, y, radius, scene } = projection;
  context.strokeStyle = scene.papers[look.dark];
  context.lineWidth = 1;
  for (const [colour, batch] of Map.groupBy(nodes.toReversed(), colourOf)) {
    context.fillStyle = colour;
    for (const node of batch) {
      if (radius[node] < 1) {
        // At this size a square looks the same, and is many times quicker.
        context.fillRect(x[node] - 0.9 * radius[node], y[node] - 0.9 * radius[node], 1.8 * radius[node], 1.8 * radius[node]);
        continue;
      }
      traceCircle(context, x[node], y[node], radius[node]);
      if (radius[node] > 2) context.stroke();
      context.fill();
    }
  }
  const marked = scene.nodes.key.indexOf(scene.marked);
  if (marked >= 0) ringNode(context, projection, marked, look);
}

function ringNode(context, projection, node, look) {
  context.strokeStyle = projection.scene.inks[look.dark];
  context.lineWidth = 1.5;
  traceCircle(context, projection.x[node], projection.y[node], projection.radius[node] + 2.5);
  context.stroke();
}

/** The most important nodes in view get a label each, on whichever side is free. */
function paintLabels(context, projection, nodes, look) {
  const { width, height, scene } = projection;
  const crowded = nodes.length > 150;
  const most = crowded ? (width * height) / 15_000 : nodes.length;
  const [gapX, gapY] = crowded ? [14, 9] : [3, 1];
  const boxes = [];
  const isFree = ({ left, top, right, bottom }) =>
    left > 2 && top > 2 && right < width - 2 && bottom < height - 2 &&
    boxes.every((box) => left > box.right + gapX || right < box.left - gapX || top > box.bottom + gapY || bottom < box.top - gapY);
  context.lineJoin = "round";
  context.lineWidth = 3.5;
  context.strokeStyle = scene.papers[look.dark];
  context.fillStyle = scene.inks[look.dark];
  for (const node of nodes.subarray(0, 600)) {
    if (boxes.length >= most) break;
    const size = boxes.length < 5 ? 13 : 11.5;
    context.font = `${boxes.length < 5 ? 600 : 400} ${size}px ${look.font}`;
    const text = shorten(scene.labels[node], LABEL_LENGTH);
    const length = context.measureText(text).width;
    const [x, y, reach] = [projection.x[node], projection.y[node], projection.radius[node] + 3];
    const above = [x - length / 2, y - reach - size], below = [x - length / 2, y + reach - 1];
    const beside = [[x + reach, y - size / 2], [x - reach - length, y - size / 2]];
    const box = (crowded ? [above, below] : [above, below, ...beside])
      .map(([left, top]) => ({ left, top, right: left + length, bottom: top + size }))
      .find(isFree);
    if (!box) continue;
    boxes.push(box);
    context.globalAlpha = 0.9;
    context.strokeText(text, box.left, box.top + 0.82 * size);
    context.globalAlpha = 1;
    context.fillText(text, box.left, box.top + 0.82 * size);
  }
}

/** Picks out one edge, or a node with its edges, over a veil. */
function paintFocus(context, projection, { type, index }, look, veil) {
  const { edges, nodes, subjects, directed, inks, papers } = projection.scene;
  const touches = (edge) => edges.source[edge] === index || edges.target[edge] === index;
  const shown = type === "edge" ? [index] : [...edges.key.keys().filter(touches)];
  const ends = new Set(type === "node" ? [index] : []);
  context.fillStyle = papers[look.dark];
  context.globalAlpha = veil;
  context.fillRect(0, 0, projection.width, projection.height);
  context.globalAlpha = 1;
  const colourOf = (subject) => (subjects[subject].muted ? "#858c98" : subjects[subject].colours[look.dark]);
  for (const edge of shown) {
    const width = projection.lineWidth(projection.widthStep(edge)) + (type === "edge" ? 1.8 : 0.5);
    if (type === "edge") {
      [context.strokeStyle, context.lineWidth] = [inks[look.dark], width + 2];
      paintEdge(context, projection.segment(edge), 0);
    }
    context.strokeStyle = context.fillStyle = colourOf(edges.subject[edge]);
    context.lineWidth = width;
    context.setLineDash(edges.confidence[edge] < projection.scene.uncertain ? dashes(width) : []);
    paintEdge(context, projection.segment(edge), directed && width);
    context.setLineDash([]);
    ends.add(edges.source[edge]).add(edges.target[edge]);
  }
  const ranked = Uint32Array.from(ends).sort((a, b) => (b === index) - (a === index) || nodes.weight[b] - nodes.weight[a]);
  paintNodes(context, projection, ranked, look, (node) => colourOf(nodes.subject[node]));
  for (const node of type === "node" ? [index] : ends) ringNode(context, projection, node, look);
  if (veil) paintLabels(context, projection, ranked.subarray(0, 12), look);
}
