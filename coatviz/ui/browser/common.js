// What every component's script begins with.

// Streamlit follows the browser's history, so this changes page and keeps the session.
function goTo(address) {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
}

function followLink(event) {
  const link = event.target.closest("a:not([target])");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  goTo(link.href);
}

// Once for the tab. Unlike Streamlit's copy, which is a module, a plain script is cached fully compiled.
function loadPlotly() {
  return (window.plotlyLoading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "/plotly.js" });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      window.plotlyLoading = null;
      reject(new Error("The charts could not be loaded. Is coatviz still running?"));
    };
    document.head.append(script);
  }));
}

