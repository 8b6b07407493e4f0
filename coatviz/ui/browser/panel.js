// Shows markup that the server has escaped, and reports clicks on its buttons.
const shown = new WeakMap();

export default function ({ data, parentElement, setStateValue }) {
  const panel = parentElement.querySelector(".panel");
  panel.onclick = (event) => {
    const button = event.target.closest("button[value]");
    if (button) setStateValue("view", JSON.parse(button.value));
    followLink(event);
  };

  if (shown.get(panel) === data.html) return;
  shown.set(panel, data.html);
  const focused = parentElement.activeElement?.name;
  panel.innerHTML = data.html;
  [...panel.querySelectorAll("button")].find((button) => button.name === focused)?.focus();
  panel.querySelector("a[data-follow]")?.click();
}
