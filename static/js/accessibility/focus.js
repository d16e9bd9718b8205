// Keeps the keyboard's place when the element that has the focus is swapped away.
//
// The focus goes to its successor: the one with the same id, or the same words in the same part.
// Failing that it rests on the nearest part that is still there, and Tab goes on from it. As soon as
// that part holds a `data-first` button, the focus goes there.

const FOCUSABLE = "a[href], button, input, select, textarea, summary";

let beforeUpdate = null;
let underDialog = null;

const isShown = (element) => element.isConnected && element.getClientRects().length > 0;
const isLost = () => document.activeElement === document.body || !isShown(document.activeElement);

function placeOf(element) {
  if (!element || element === document.body) return null;
  const ids = [];
  for (let part = element.closest("[id]"); part; part = part.parentElement?.closest("[id]")) ids.push(part.id);
  return { element, ids, words: element.textContent };
}

function take(element) {
  if (!element || !isShown(element)) return false;
  if (!element.matches(`${FOCUSABLE}, [tabindex]`)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  return document.activeElement === element;
}

function successor({ element, ids: [nearest], words }) {
  const part = document.getElementById(nearest);
  if (element.id || !part) return part;
  return [...part.querySelectorAll(element.tagName)].find((other) => other.textContent === words);
}

function restore(place) {
  if (!place) return;
  if (!place.element.isConnected) take(successor(place));
  if (isLost()) place.ids.some((id) => take(document.getElementById(id)));
  if (!isLost()) take(document.activeElement.querySelector("[data-first]"));
}

document.addEventListener("live:updating", () => (beforeUpdate = placeOf(document.activeElement)));
document.addEventListener("live:updated", () => {
  const place = beforeUpdate;
  beforeUpdate = null;
  queueMicrotask(() => restore(place)); // once the other scripts have opened what was open
});

document.addEventListener("focusin", ({ target }) => {
  if (!target.closest("dialog")) underDialog = placeOf(target);
});
document.addEventListener("close", () => isLost() && restore(underDialog), { capture: true });
