// The interactive map: zoom, pan, hover, click and the legend. Users' text only ever reaches `textContent`.

const QUICK_PAINT = 30; // Milliseconds. A slower map is stretched during a gesture, and redrawn after it.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function counted(amount, unit) {
  return `${amount.toLocaleString("en", { maximumFractionDigits: 1 })} ${unit}${amount === 1 ? "" : "s"}`;
}

class MapView {
  /** Called with { kind, key } for a node, an edge or a legend entry, and with kind "none" for a blank spot. */
  onPick = null;
  look = { dark: 0, font: "sans-serif", only: null };
  #camera = null;
  #moved = false;
  #hovered = null;
  #selected = null;
  #paintTime = 0;
  #timer = 0;

  constructor(root) {
    const button = (text, label, onclick) => element("button", { textContent: text, title: label, ariaLabel: label, onclick });
    const save = (format) => () => savePicture(format, this.projection, this.look);
    this.root = Object.assign(root, { view: this });
    this.base = element("canvas");
    this.overlay = element("canvas");
    this.tip = element("div", { className: "tip", hidden: true });
    this.stage = element("div", { className: "stage", tabIndex: 0, role: "application" }, this.base, this.overlay, this.tip);
    this.summary = element("span", { className: "summary", role: "status" });
    this.legend = element("div", { className: "legend", role: "group", ariaLabel: "Legend" });
    this.keyLine = element("p", { className: "key" });
    const bar = element(
      "div",
      { className: "bar" },
      this.summary,
      button("+", "Zoom in", () => this.zoom(1.6)),
      button("−", "Zoom out", () => this.zoom(1 / 1.6)),
      button("Fit", "Show the whole map", () => this.fit()),
      button("PNG", "Save this view as PNG", save("png")),
      button("SVG", "Save this view as SVG", save("svg")),
    );
    root.replaceChildren(bar, this.stage, this.legend, this.keyLine);
    this.#listen();
  }

  show(bytes) {
    const style = getComputedStyle(this.root);
    const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
    const dark = +(red + green + blue > 384);
    const isNew = sceneVersion(bytes) !== this.scene?.version;
    if (!isNew && dark === this.look.dark) return;
    this.look = { dark, font: style.fontFamily, only: null };
    if (isNew) this.#take(unpackScene(bytes));
    this.summary.textContent = this.scene.summary;
    this.keyLine.textContent = this.scene.keyLine;
    this.stage.ariaLabel = `Map: ${this.scene.title}. Arrow keys move it, plus and minus zoom, and 0 shows it whole.`;
    this.legend.replaceChildren(...this.scene.legend.map((entry) => this.#legendButton(entry)));
    this.paint();
  }

  #take(scene) {
    const sameFrame = scene.frame === this.scene?.frame;
    if (!sameFrame) this.#moved = false;
    const column = (of) => (this.#selected.type === "node" ? of.nodes : of.edges).key;
    const index = sameFrame && this.#selected ? column(scene).indexOf(column(this.scene)[this.#selected.index]) : -1;
    this.#selected = index < 0 ? null : { ...this.#selected, index };
    this.#hover(null, false);
    this.scene = scene;
  }

  paint() {
    clearTimeout(this.#timer);
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (!this.scene || !width || !height) return;
    const started = performance.now();
    if (!this.#moved) this.#camera = fitCamera(this.scene, width, height);
    this.projection = new Projection(this.scene, this.#camera, width, height);
    const context = this.#blank(this.base);
    paintMap(context, this.projection, this.look);
    context.getImageData(0, 0, 1, 1); // Drawing is put off until something reads the pixels.
    this.#paintTime = performance.now() - started;
    this.base.style.transform = "";
    this.#paintOverlay();
    this.root.dataset.drawn = this.scene.version;
  }

  /** Magnify around a point, by default the middle. */
  zoom(factor, x = this.stage.clientWidth / 2, y = this.stage.clientHeight / 2) {
    const { clientWidth: width, clientHeight: height } = this.stage;
    const before = this.#camera.scale;
    const scale = Math.max(fitCamera(this.scene, width, height).scale / 2, Math.min(60, before * factor));
    this.#camera.scale = scale;
    this.pan((x - width / 2) * (1 - scale / before), (y - height / 2) * (1 - scale / before));
  }

  pan(dx, dy) {
    const camera = this.#camera;
    camera.x -= dx / camera.scale;
    camera.y += dy / camera.scale;
    this.#moved = true;
    this.#hover(null, false);
    const drawn = this.projection.camera;
    const shift = [(drawn.x - camera.x) * camera.scale, (camera.y - drawn.y) * camera.scale];
    this.base.style.transform = `translate(${shift[0]}px, ${shift[1]}px) scale(${camera.scale / drawn.scale})`;
    this.overlay.hidden = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.paint(), this.#paintTime < QUICK_PAINT ? 0 : 140);
  }

  fit() {
    this.#moved = false;
    this.paint();
  }

  #blank(canvas) {
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [this.projection.width, this.projection.height].map((size) => Math.round(size * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // Drawn by the processor, which is as quick on a laptop with no graphics driver as on any other.
    const context = canvas.getContext("2d", { willReadFrequently: true });
    context.reset();
    context.scale(density, density);
    return context;
  }

  #paintOverlay() {
    this.overlay.hidden = !this.#selected && !this.#hovered;
    if (this.overlay.hidden) return;
    const context = this.#blank(this.overlay);
    if (this.#selected) paintFocus(context, this.projection, this.#selected, this.look, 0.6);
    if (this.#hovered) paintFocus(context, this.projection, this.#hovered, this.look, 0);
  }

  #swatch(colours) {
    const swatch = element("span", { className: "swatch" });
    swatch.style.background = colours[this.look.dark];
    return swatch;
  }

  #legendButton(entry) {
    const label = element("span", { className: "label" }, entry.label);
    const count = element("span", { className: "count" }, entry.edges.toLocaleString("en"));
    const onclick = () => {
      if (this.onPick) return this.onPick({ kind: entry.kind, key: entry.key });
      this.look.only = this.look.only === entry.subjects || !entry.subjects.length ? null : entry.subjects;
      this.paint();
    };
    return element("button", { title: entry.label, onclick }, this.#swatch(entry.colours), label, count);
  }

  #hover(found, repaint = true) {
    const same = found?.type === this.#hovered?.type && found?.index === this.#hovered?.index;
    this.#hovered = found;
    this.tip.hidden = !found;
    this.stage.style.cursor = found ? "pointer" : "";
    if (same || !repaint) return;
    this.#paintOverlay();
    if (!found) return;
    const { scene } = this;
    const { type, index } = found;
    const things = type === "node" ? scene.nodes : scene.edges;
    const people = type === "node" ? [index] : [things.source[index], things.target[index]];
    const subject = scene.subjects[things.subject[index]];
    const confidence = things.confidence?.[index];
    const facts = [counted(things.weight[index], scene.units[type])];
    if (confidence >= 0) facts.push(`topic ${Math.round(100 * confidence)}% sure`);
    this.tip.replaceChildren(
      element("strong", {}, people.map((node) => shorten(scene.labels[node], 80)).join(scene.directed ? " → " : " & ")),
      element("div", {}, this.#swatch(subject.colours), subject.label),
      element("div", { className: "count" }, facts.join(" · ")),
    );
  }

  #click(found) {
    this.#selected = found;
    this.#paintOverlay();
    const things = found?.type === "node" ? this.scene.nodes : this.scene.edges;
    this.onPick?.(found ? { kind: this.scene.kinds[found.type], key: things.key[found.index] } : { kind: "none", key: 0 });
  }

  #listen() {
    const { stage, tip } = this;
    const point = (event) => {
      const { left, top } = stage.getBoundingClientRect();
      return [event.clientX - left - stage.clientLeft, event.clientY - top - stage.clientTop];
    };
    const pick = (event) => (this.base.style.transform ? null : this.projection?.pick(...point(event)));
    let drag = null;
    stage.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      drag = { at: point(event), moved: false };
      stage.setPointerCapture(event.pointerId);
    };
    stage.onpointermove = (event) => {
      const [x, y] = point(event);
      if (!drag) {
        this.#hover(pick(event));
        tip.style.left = `${Math.max(4, Math.min(x + 14, stage.clientWidth - tip.offsetWidth - 4))}px`;
        tip.style.top = `${y + tip.offsetHeight + 24 > stage.clientHeight ? y - tip.offsetHeight - 12 : y + 18}px`;
      } else if (event.isPrimary && (drag.moved || Math.hypot(x - drag.at[0], y - drag.at[1]) > 4)) {
        this.pan(x - drag.at[0], y - drag.at[1]);
        drag = { at: [x, y], moved: true };
      }
    };
    stage.onpointerup = (event) => {
      if (drag && !drag.moved) {
        if (this.base.style.transform) this.paint();
        this.#click(pick(event));
      }
      drag = null;
    };
    stage.onpointercancel = () => (drag = null);
    stage.onpointerleave = () => this.#hover(null);
    stage.onwheel = (event) => {
      event.preventDefault();
      // A trackpad's pinch arrives as a wheel with Ctrl held, in far smaller steps.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      this.zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 400), ...point(event));
    };
    stage.onkeydown = (event) => {
      const action = {
        ArrowLeft: () => this.pan(60, 0),
        ArrowRight: () => this.pan(-60, 0),
        ArrowUp: () => this.pan(0, 60),
        ArrowDown: () => this.pan(0, -60),
        "+": () => this.zoom(1.6),
        "=": () => this.zoom(1.6),
        "-": () => this.zoom(1 / 1.6),
        0: () => this.fit(),
        Escape: () => this.#click(null),
      }[event.key];
      if (!action || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      action();
    };
    new ResizeObserver(() => {
      const { width, height } = this.projection ?? {};
      if (width !== stage.clientWidth || height !== stage.clientHeight) this.paint();
    }).observe(stage);
  }
}
