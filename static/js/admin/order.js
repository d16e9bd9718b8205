// Arrows that move an item of a list. The order is sent with the form, in one field.

document.addEventListener("click", ({ target }) => {
  const arrow = target.closest("[data-shift]");
  if (!arrow) return;
  const item = arrow.closest("[data-key]");
  const list = item.parentElement;
  // The neighbour is what moves, so that the arrow keeps the focus.
  if (arrow.dataset.shift < 0) item.after(item.previousElementSibling ?? "");
  else item.before(item.nextElementSibling ?? "");
  const field = document.getElementById(list.dataset.order);
  field.value = [...list.children].map((each) => each.dataset.key).join(" ");
  document.querySelector(".unsaved")?.removeAttribute("hidden");
  field.dispatchEvent(new Event("input", { bubbles: true }));
});
