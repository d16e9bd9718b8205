// The browser asks before leaving a form that was changed and not saved.

const form = document.querySelector("form[data-edited]");

form.addEventListener("input", () => (form.dataset.edited = "yes"));
form.addEventListener("submit", () => (form.dataset.edited = ""));
addEventListener("beforeunload", (event) => {
  if (form.dataset.edited) event.preventDefault();
});
