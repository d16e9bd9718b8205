// Refuses a file that is too heavy before it is sent, and counts the ticked names on the button.

const form = document.querySelector(".class-list-form");

form.addEventListener("input", ({ target }) => {
  if (target.type === "file") {
    target.setCustomValidity(target.files[0]?.size > target.dataset.limit ? target.dataset.tooHeavy : "");
    target.reportValidity();
  }
  const row = target.closest("tr");
  if (!row) return;
  // Whoever names a row that had no name wants it.
  if (target.type === "text" && !target.defaultValue) row.querySelector("[type=checkbox]").checked = Boolean(target.value);
  const count = form.querySelectorAll("tr :checked").length;
  const button = form.elements.size;
  const { none, one, many } = button.dataset;
  button.textContent = [none, one][count] ?? many.replace("99", count);
});
