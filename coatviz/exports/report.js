// Draws the report's maps and charts, and again when the reader's system turns light or dark.
const dark = matchMedia("(prefers-color-scheme: dark)");

function keepDrawn(draw) {
  draw();
  dark.addEventListener("change", draw);
}

for (const root of document.querySelectorAll(".coatviz-map")) {
  const bytes = Uint8Array.from(atob(root.dataset.scene), (letter) => letter.charCodeAt(0));
  const view = new MapView(root);
  keepDrawn(() => view.show(bytes));
}

for (const root of document.querySelectorAll(".chart")) {
  keepDrawn(() => {
    const { data, layout } = JSON.parse(dark.matches ? root.dataset.dark : root.dataset.light);
    root.style.height = `${layout.height}px`;
    Plotly.react(root, data, layout, { displayModeBar: false, responsive: true });
  });
}
