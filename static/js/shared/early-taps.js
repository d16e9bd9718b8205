// A page shows before its scripts have come, and on a slow phone a button or a list would do
// nothing. So the changes to fields and the last tap on a button are kept, and made again once the
// scripts have run. Unlike them, this is no module: it runs before anything is shown.

{
  const NEEDS_SCRIPTS = "button:not(form button, [form]), button[type=button], [hx-post], [data-needs-scripts]";

  const edits = [];
  let tapped = null;

  const keepEdit = (event) => {
    event.stopImmediatePropagation();
    if (!edits.some(({ type, field }) => type === event.type && field === event.target)) {
      edits.push({ type: event.type, field: event.target });
    }
  };

  const keepTap = (event) => {
    const button = event.target.closest(NEEDS_SCRIPTS);
    if (!button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    tapped?.removeAttribute("aria-busy");
    tapped = button;
    tapped.setAttribute("aria-busy", "true");
  };

  // Not a choice that another has replaced, nor a form that a stored draft is about to replace.
  const stands = (field) => !field.matches("[type=radio]:not(:checked), [inert] *");

  const listeners = Object.entries({ click: keepTap, input: keepEdit, change: keepEdit });

  const release = () => {
    for (const [type, listener] of listeners) removeEventListener(type, listener, { capture: true });
    for (const { type, field } of edits) if (stands(field)) field.dispatchEvent(new Event(type, { bubbles: true }));
    // A script may have put a copy in its place.
    const button = tapped?.id ? document.getElementById(tapped.id) : tapped;
    for (const one of [tapped, button]) one?.removeAttribute("aria-busy");
    if (button?.isConnected) button.click();
  };

  for (const [type, listener] of listeners) addEventListener(type, listener, { capture: true });
  // On the window, so as to come after htmx, which starts on the document.
  addEventListener("DOMContentLoaded", release);
}
