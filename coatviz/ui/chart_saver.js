// Buttons that save the plotly chart above them. The browser does it all, so nothing is sent anywhere.
export default function ({ data, parentElement }) {
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => {
      const chart = document.querySelector(`.${data.chartClass} .js-plotly-plot`);
      const size = { width: chart.clientWidth, height: chart.clientHeight, scale: button.value === "png" ? 3 : 1 };
      window.Plotly.downloadImage(chart, { format: button.value, filename: data.name, ...size });
    };
  }
}
