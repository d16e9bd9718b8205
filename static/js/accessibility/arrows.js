// Moves the focus with the arrow keys, among the buttons of a `data-arrows` group.

const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };

// Finds the nearest row in that direction, and the nearest button in it.
function nextInColumn(buttons, from, way) {
  const here = from.getBoundingClientRect();
  const distances = buttons.map((button) => {
    const { top, left } = button.getBoundingClientRect();
    const down = (top - here.top) * way;
    return down > here.height / 2 ? down * 100 + Math.abs(left - here.left) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? buttons[distances.indexOf(least)] : null;
}

function step(group, from, key) {
  const buttons = [...group.querySelectorAll("button")].filter((button) => button.offsetParent);
  if (!buttons.includes(from)) return buttons[0];
  if (key === "ArrowUp" || key === "ArrowDown") return nextInColumn(buttons, from, STEPS[key]);
  return buttons[buttons.indexOf(from) + STEPS[key]];
}

document.addEventListener("keydown", (event) => {
  const { target, key, altKey, ctrlKey, metaKey } = event;
  const group = !(altKey || ctrlKey || metaKey) && key in STEPS && target.closest("[data-arrows]");
  const next = group && step(group, target, key);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
