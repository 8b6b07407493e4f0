// Mounts the map in the report.
const root = document.querySelector(".coatviz-map");
const bytes = Uint8Array.from(atob(document.getElementById("scene").textContent), (letter) => letter.charCodeAt(0));
const view = new MapView(root);
view.show(bytes);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => view.show(bytes));
