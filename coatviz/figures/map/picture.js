// Saves the view as a 16:9 picture with its title and legend, ready for a slide.

const SLIDE = { width: 1280, height: 720, top: 64, legend: 300, margin: 24, density: 2.5 };
const SLIDE_FONT = "Arial, Helvetica, sans-serif"; // On every computer, so a saved SVG keeps its spacing.

/** As much of the canvas interface as paint.js uses, written out as SVG. */
class SvgContext {
  globalAlpha = 1;
  #dash = [];
  #parts = [];
  #path = "";
  #ruler = new OffscreenCanvas(1, 1).getContext("2d");

  static #numbers = (...numbers) => numbers.map((number) => +number.toFixed(2)).join(" ");
  // XML cannot hold most control characters at all.
  static #escape = (text) =>
    text.toWellFormed().replace(/[\0-\x1f\ufffe\uffff]/g, " ").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

  setLineDash(dash) { this.#dash = dash; }
  beginPath() { this.#path = ""; }
  moveTo(x, y) { this.#path += `M${SvgContext.#numbers(x, y)}`; }
  lineTo(x, y) { this.#path += `L${SvgContext.#numbers(x, y)}`; }
  arc(x, y, radius) {
    const half = (way) => `a${SvgContext.#numbers(radius, radius, 0, 1, 0, 2 * way * radius, 0)}`;
    this.moveTo(x - radius, y);
    this.#path += half(1) + half(-1);
  }
  stroke() { this.#add(this.#stroking(), `<path d="${this.#path}"/>`); }
  fill() { this.#add(this.#filling(), `<path d="${this.#path}"/>`); }
  fillRect(x, y, width, height) {
    this.#path = `M${SvgContext.#numbers(x, y)}h${SvgContext.#numbers(width)}v${SvgContext.#numbers(height)}h${SvgContext.#numbers(-width)}`;
    this.fill();
  }
  strokeText(text, x, y) { this.#add(this.#stroking(), this.#text(text, x, y)); }
  fillText(text, x, y) { this.#add(this.#filling(), this.#text(text, x, y)); }
  measureText(text) {
    this.#ruler.font = this.font;
    return this.#ruler.measureText(text);
  }

  /** Whatever `draw` draws is moved and cut to a box. */
  inside(x, y, width, height, draw) {
    const outer = this.#parts;
    this.#parts = [];
    draw();
    const inner = `<svg x="${x}" y="${y}" width="${width}" height="${height}">${this.#body()}</svg>`;
    this.#parts = [...outer, ["", [inner]]];
  }

  toBlob(width, height) {
    const size = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${SLIDE_FONT}" stroke-linejoin="round">`;
    return new Blob([svg, this.#body(), "</svg>\n"], { type: "image/svg+xml" });
  }

  #body() { return this.#parts.map(([style, marks]) => `<g ${style}>${marks.join("")}</g>`).join("\n"); }
  #filling() { return `fill="${this.fillStyle}" fill-opacity="${SvgContext.#numbers(this.globalAlpha)}"`; }
  #stroking() {
    const dash = this.#dash.length ? ` stroke-dasharray="${SvgContext.#numbers(...this.#dash)}"` : "";
    const [width, opacity] = [this.lineWidth, this.globalAlpha].map((number) => SvgContext.#numbers(number));
    return `fill="none" stroke="${this.strokeStyle}" stroke-width="${width}" stroke-opacity="${opacity}"${dash}`;
  }
  #text(text, x, y) {
    const [weight, size] = this.font.split(" ").map(parseFloat);
    const place = `x="${SvgContext.#numbers(x)}" y="${SvgContext.#numbers(y)}"`;
    return `<text ${place} font-size="${size}" font-weight="${weight > 500 ? "bold" : "normal"}">${SvgContext.#escape(text)}</text>`;
  }
  #add(style, mark) {
    if (this.#parts.at(-1)?.[0] !== style) this.#parts.push([style, []]);
    this.#parts.at(-1)[1].push(mark);
  }
}

function pngContext() {
  const canvas = new OffscreenCanvas(SLIDE.width * SLIDE.density, SLIDE.height * SLIDE.density);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.scale(SLIDE.density, SLIDE.density);
  context.toBlob = () => canvas.convertToBlob();
  context.inside = (x, y, width, height, draw) => {
    context.save();
    context.translate(x, y);
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    draw();
    context.restore();
  };
  return context;
}

async function savePicture(format, seen, pageLook) {
  const { scene } = seen;
  const look = { ...pageLook, font: SLIDE_FONT };
  const context = format === "svg" ? new SvgContext() : pngContext();
  // Text that is too long is set up to a quarter smaller, and only then cut.
  const write = (text, x, y, weight, size, room) => {
    [context.font, context.fillStyle] = [`${weight} ${size}px ${look.font}`, scene.inks[look.dark]];
    const share = Math.min(1, room / context.measureText(text).width);
    context.font = `${weight} ${(size * Math.max(0.75, share)).toFixed(1)}px ${look.font}`;
    context.fillText(share < 0.75 ? shorten(text, Math.floor((share / 0.75) * text.length) - 1) : text, x, y);
  };
  const { margin, top } = SLIDE;
  const [width, height] = [SLIDE.width - SLIDE.legend - 2 * margin, SLIDE.height - top - 1.5 * margin];
  context.fillStyle = scene.papers[look.dark];
  context.fillRect(0, 0, SLIDE.width, SLIDE.height);
  const camera = { ...seen.camera, scale: seen.camera.scale * Math.min(width / seen.width, height / seen.height) };
  context.inside(margin, top, width, height, () => paintMap(context, new Projection(scene, camera, width, height), look));

  write(scene.title, margin, 42, 600, 22, SLIDE.width - 2 * margin);
  write(`${scene.summary} ${scene.keyLine}`, margin, SLIDE.height - 14, 400, 12, SLIDE.width - 2 * margin);
  const [left, pitch] = [SLIDE.width - SLIDE.legend - 8, Math.min(28, height / scene.legend.length)];
  scene.legend.forEach((entry, line) => {
    const y = top + height / 2 + pitch * (line - scene.legend.length / 2 + 0.5);
    context.fillStyle = entry.colours[look.dark];
    context.fillRect(left, y - 2.5, 18, 5);
    write(entry.label, left + 26, y + 4.5, 400, Math.min(13, pitch - 1), SLIDE.legend - 30);
  });

  const link = document.createElement("a");
  link.href = URL.createObjectURL(await context.toBlob(SLIDE.width, SLIDE.height));
  link.download = `${scene.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80)}.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
