// The list of pages.
export default function ({ data, parentElement }) {
  const list = parentElement.querySelector("nav");
  if (!list.children.length) list.innerHTML = data.html;
  list.onclick = followLink;
  for (const link of list.querySelectorAll("a")) {
    link.search = data.query;
    link.ariaCurrent = link.dataset.title === data.title ? "page" : null;
  }
  // Most pages are a click from a chart.
  window.plotlyRehearsal ??= loadPlotly().then((plotly) => requestIdleCallback(() => rehearse(plotly)), () => {});
}

// A tab's first chart takes twice as long as later ones, so one is drawn unseen.
async function rehearse(plotly) {
  if (document.querySelector(".coatviz-chart")) return;
  const stage = document.createElement("div");
  stage.style = "position: fixed; left: -999px; width: 400px; height: 300px; visibility: hidden";
  document.body.append(stage);
  const marks = { x: [1, 2], y: [1, 2], text: ["a", "b"] };
  const layout = { title: { text: "a" }, margin: { l: 0 }, yaxis: { automargin: true } };
  await plotly.newPlot(stage, [{ type: "bar", ...marks }, marks], layout, { displayModeBar: false });
  plotly.purge(stage);
  stage.remove();
}
