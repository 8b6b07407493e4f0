// Draws a plotly figure, with buttons that save it. The browser does it all, so nothing is sent anywhere.
const CONFIG = { displayModeBar: false, displayNotifier: false };
const shown = new WeakMap();

export default function ({ data, parentElement }) {
  const chart = parentElement.querySelector(".coatviz-chart > [role=img]");
  chart.style.height = `${data.height}px`;
  chart.ariaLabel = data.title;
  for (const button of parentElement.querySelectorAll(".coatviz-chart > button")) {
    button.onclick = async () => {
      const size = { width: chart.clientWidth, height: chart.clientHeight, scale: button.value === "png" ? 3 : 1 };
      (await loadPlotly()).downloadImage(chart, { format: button.value, filename: data.name, ...size });
    };
  }
  const before = shown.get(chart);
  shown.set(chart, data);
  if (before?.figure !== data.figure) draw(chart, !before);
}

async function draw(chart, isNew) {
  const plotly = await loadPlotly();
  await plotly.react(chart, { ...JSON.parse(shown.get(chart).figure), config: CONFIG });
  if (!isNew) return;

  chart.on("plotly_click", ({ points }) => {
    const [{ topicAddress }, topic] = [shown.get(chart), points[0].customdata?.[0]];
    if (topicAddress && topic >= 0) goTo(topicAddress + topic);
  });
  let width = chart.clientWidth;
  const watcher = new ResizeObserver(() => {
    if (!chart.isConnected) {
      watcher.disconnect();
      plotly.purge(chart);
    } else if (chart.clientWidth && chart.clientWidth !== width) {
      width = chart.clientWidth;
      plotly.relayout(chart, { width });
    }
  });
  watcher.observe(chart);
}
