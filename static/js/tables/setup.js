// A kind of game may have its own usual collection: choosing it ticks that one, unless someone
// has already chosen theirs.

const boxes = () => [...document.querySelectorAll("[name=collection]")];
const usualFor = (game) =>
  boxes().find((box) => box.dataset.usualFor === game) ?? boxes().find((box) => "usual" in box.dataset);

let usual = usualFor(document.querySelector("[name=size]:checked")?.value ?? "")?.value;

document.addEventListener("input", ({ target }) => {
  if (target.name !== "size" || !boxes().every((box) => box.checked === (box.value === usual))) return;
  usual = usualFor(target.value)?.value;
  for (const box of boxes()) box.checked = box.value === usual;
}, { capture: true }); // before a tournament is planned again
