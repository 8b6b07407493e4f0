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
  setTimeout(() => loadPlotly().catch(() => {}));
}
