// A page shows before its scripts have come, and on a slow phone a button would do nothing. So the
// last tap on one is kept, and made again once they have run. Unlike them, this is no module: it
// runs before anything is shown.

{
  const NEEDS_SCRIPTS = "button:not(form button, [form]), button[type=button], [hx-post]";

  let tapped = null;

  const keep = (event) => {
    const button = event.target.closest(NEEDS_SCRIPTS);
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    tapped?.removeAttribute("aria-busy");
    tapped = button;
    tapped.setAttribute("aria-busy", "true");
  };

  const release = () => {
    removeEventListener("click", keep, { capture: true });
    // A script may have put a copy in its place.
    const button = tapped?.id ? document.getElementById(tapped.id) : tapped;
    for (const one of [tapped, button]) one?.removeAttribute("aria-busy");
    if (button?.isConnected) button.click();
  };

  addEventListener("click", keep, { capture: true });
  // On the window, so as to come after htmx, which starts on the document.
  addEventListener("DOMContentLoaded", release);
}
