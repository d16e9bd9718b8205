// Shows why the server refused what htmx asked for, which htmx would pass over in silence.
// A table has a notice of its own.

const note = Object.assign(document.createElement("p"), { className: "note bad" });
note.setAttribute("role", "alert");

document.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (!xhr.responseText.startsWith('<div id="receipt"')) return note.remove();
  const { body } = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const fresh = !note.isConnected;
  note.textContent = body.textContent.trim();
  document.querySelector("main").prepend(note);
  if (fresh) note.scrollIntoView({ block: "nearest" });
});
