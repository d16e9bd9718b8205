// The table of a preview: unticking a row, correcting one, and going to the row of a problem.

const grid = document.getElementById("grid");
const editor = document.getElementById("row-editor");
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function edit(row, choose, rerender) {
  const headings = grid.querySelectorAll("thead th + th");
  const cells = [...row.querySelectorAll("td")];
  const inputs = cells.map((cell, n) => element("input", { id: `cell-${n}`, type: "text", value: cell.textContent, maxLength: 2000 }));
  const fields = inputs.map((input, n) => {
    const field = element("div", { className: "field" });
    field.append(element("label", { htmlFor: input.id, textContent: `${n + 1}. ${headings[n].textContent.trim()}` }), input);
    return field;
  });
  editor.querySelector("h2 span").textContent = row.dataset.number;
  editor.querySelector("div.stack").replaceChildren(...fields);
  editor.returnValue = "";
  editor.onclose = () => {
    const changed = cells.filter((cell, n) => cell.textContent !== inputs[n].value);
    if (!editor.returnValue || !changed.length) return;
    for (const cell of changed) choose(`cell:${row.dataset.row}.${cell.dataset.place}`, inputs[cells.indexOf(cell)].value);
    rerender(`#edit-${row.dataset.row}`);
  };
  editor.showModal();
}

function show(number, rerender) {
  const selector = `[data-number="${number}"] [data-tick]`;
  const pages = document.getElementById("page");
  const page = [...(pages?.options ?? [])].findLast((option) => Number(option.dataset.first) <= number);
  if (grid.querySelector(selector) || !page || page.selected) return grid.querySelector(selector)?.focus();
  page.selected = true;
  history.scrollRestoration = "manual"; // the page must come back at that row
  rerender(selector);
}

export function handleRows({ choose, rerender }) {
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-edit]")) edit(target.closest("tr"), choose, rerender);
    if (target.matches("[data-show]")) show(Number(target.dataset.show), rerender);
  });
}
