// A button that ticks every box of its section, or unticks them if they all are.

document.addEventListener("click", ({ target }) => {
  const boxes = [...(target.closest("[data-tick-all]")?.closest("section").querySelectorAll("[type=checkbox]") ?? [])];
  const ticked = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !ticked;
});
