// Choosing another group brings the options of its deck of the week, unless someone has already
// chosen their own.

const options = document.getElementById("game-options");

let touched = "touched" in options.dataset;

document.addEventListener("input", ({ target }) => {
  touched ||= options.contains(target);
  if (target.name !== options.dataset.follows) return;
  document.getElementById("group-deck")?.remove();
  if (touched) return;
  const address = new URL(location);
  address.searchParams.set("group", target.value);
  htmx.ajax("GET", address.href, { source: options, target: options, select: "#game-options > *" });
});

options.addEventListener("htmx:beforeSwap", (event) => {
  if (touched && event.target === options) event.preventDefault();
});
