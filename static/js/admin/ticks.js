// The tick at the head of a list, which ticks every row.

const all = document.getElementById("tick-all");
const across = document.getElementById("across");
const rows = [...document.querySelectorAll("[name=_selected_action]")];

all?.form.addEventListener("change", ({ target }) => {
  if (target === all) for (const row of rows) row.checked = all.checked;
  all.checked = rows.every((row) => row.checked);
  all.indeterminate = !all.checked && rows.some((row) => row.checked);
  if (!across) return;
  across.hidden = !all.checked;
  across.control.checked &&= all.checked;
});

// Enter ticks too, rather than send the form and lose the ticks.
all?.form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.type !== "checkbox") return;
  event.preventDefault();
  event.target.click();
});
