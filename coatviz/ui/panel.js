// Shows markup that the server has escaped, and reports clicks on its buttons.
const shown = new WeakMap();

export default function ({ data, parentElement, setStateValue }) {
  const panel = parentElement.querySelector(".panel");
  panel.onclick = (event) => {
    const button = event.target.closest("button[value]");
    if (button) setStateValue("view", JSON.parse(button.value));

    const link = event.target.closest("a:not([target])");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Streamlit follows the browser's history, so this changes page and keeps the session.
    event.preventDefault();
    history.pushState(null, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
    document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
  };

  if (shown.get(panel) === data.html) return;
  shown.set(panel, data.html);
  const focused = parentElement.activeElement?.name;
  panel.innerHTML = data.html;
  [...panel.querySelectorAll("button")].find((button) => button.name === focused)?.focus();
  panel.querySelector("a[data-follow]")?.click();
}
