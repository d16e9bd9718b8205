// A search field that fills the list beside it, from Django's autocomplete.

async function find(select, term) {
  const { appLabel, modelName, fieldName } = select.dataset;
  const words = new URLSearchParams({ term, app_label: appLabel, model_name: modelName, field_name: fieldName });
  const answer = await fetch(`${select.getAttribute("data-ajax--url")}?${words}`, { redirect: "error" });
  return (await answer.json()).results.map(({ id, text }) => new Option(text, id));
}

for (const finder of document.querySelectorAll(".finder")) {
  const [query, select, status] = finder.children;
  const atFirst = [...select.options];
  const chosenAtFirst = select.value;

  query.addEventListener("input", async () => {
    const term = query.value;
    const found = term.trim() ? await find(select, term).catch(() => null) : [];
    if (term !== query.value) return;
    select.replaceChildren(...(found ?? []), ...atFirst);
    select.value = found?.[0]?.value ?? chosenAtFirst;
    if (!found) status.textContent = finder.dataset.failed;
    else status.textContent = term && !found.length ? finder.dataset.none : "";
  });

  // Enter would save the form with whoever was found first.
  query.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    select.focus();
  });
}
