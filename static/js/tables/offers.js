// Marks what may be tapped now, from the server's list in `#offers`, so that a hand need not be
// sent again when only the turn has changed. No rule of any game is here.
//
// An offer is a `type` of move, with perhaps the `cards` that make it and the `targets` to choose
// among. A card's button is `#card-ID`, and a move with no card has a button named after its type.
//
// A marked copy takes the button's place, and gives it back afterwards. To the other scripts that
// is a swap like any other: the focus follows, the chooser closes, and no class is left behind.

const byId = (id) => document.getElementById(id);

const marked = new Map(); // by id: the button as it was sent, its copy, and the copy's marks

function marksById() {
  const marks = new Map();
  for (const { type, cards, targets, reveal } of JSON.parse(byId("offers")?.dataset.offers ?? "[]")) {
    const shared = { ...(targets && { targets: targets.join(" ") }), ...(reveal && { reveal: "" }) };
    if (!cards) marks.set(type, { move: JSON.stringify({ type }), ...shared });
    for (const card of cards ?? []) marks.set(`card-${card}`, { move: JSON.stringify({ type, card }), ...shared });
  }
  return marks;
}

function mark(button, marks) {
  const copy = button.cloneNode(true);
  for (const name of ["aria-disabled", "tabindex", "data-zoom"]) copy.removeAttribute(name);
  Object.assign(copy.dataset, marks);
  button.replaceWith(copy);
  marked.set(button.id, { button, copy, marks });
}

function markOffers() {
  const wanted = marksById();
  for (const [id, { button, copy, marks }] of marked) {
    if (copy.isConnected && JSON.stringify(marks) === JSON.stringify(wanted.get(id))) continue;
    if (copy.isConnected) copy.replaceWith(button);
    marked.delete(id);
  }
  for (const [id, marks] of wanted) if (!marked.has(id) && byId(id)) mark(byId(id), marks);
}

// In the capture phase, so that every other listener finds the marks in place.
document.addEventListener("live:updated", markOffers, { capture: true });
markOffers();
