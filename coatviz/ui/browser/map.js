// Mounts the map in Streamlit, which calls this again whenever the data or the theme changes.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".coatviz-map");
  const view = root.view ?? new MapView(root);
  view.onPick = (pick) => setTriggerValue("pick", pick);
  view.show(data);
}
