// An import's preview: changing a picture, or how the file is read.

import { drawCard, pickPicture } from "./picker.js";

const form = document.getElementById("preview");
const chosen = document.getElementById("chosen");

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pick]");
  if (!button) return;
  const { pick: key, name } = button.dataset;
  pickPicture(name, async (picture) => {
    if (!picture && button.matches(".emblem")) return; // a family must have one
    form.elements[`picture:${key}`]?.remove();
    chosen.append(Object.assign(document.createElement("input"), { type: "hidden", name: `picture:${key}`, value: picture }));
    button.querySelector(".spark")?.remove();
    const drawn = (await drawCard({ name, picture })).querySelector(":scope > .picture");
    button.querySelector(".picture").replaceWith(drawn);
  });
});

form.addEventListener("change", ({ target }) => {
  const rereading = target.closest("#reading");
  if (rereading) chosen.replaceChildren(); // they were chosen for other cards
  if (!rereading && target.name !== "language") return;
  sessionStorage.previewField = target.name;
  form.submit();
});

// The page comes back whole, and the keyboard goes on from the field that was changed.
const changed = [...document.getElementsByName(sessionStorage.previewField)];
(changed.find((field) => field.checked) ?? changed[0])?.focus();
delete sessionStorage.previewField;
