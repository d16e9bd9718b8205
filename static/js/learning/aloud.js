// Reads a question or a verdict aloud, on a device that wants it.

import { readNow } from "../accessibility/voice.js";

const PARTS = ".question-title, .question-card, .question-choices .button, .judged-card";

export const readOut = (element) => readNow(...element.querySelectorAll(PARTS));

// In the capture phase, since listening to a choice must not pick it.
document.addEventListener("click", (event) => {
  const { target } = event;
  if (target.matches(".listen")) {
    event.preventDefault();
    readNow(target.closest("button"));
  } else if (target.closest(".question-title, .question-card, .judged-card")) {
    readOut(target.closest(".question, .judged"));
  }
}, { capture: true });

document.addEventListener("keyup", ({ key, target }) => {
  if ((key === "Tab" || key.startsWith("Arrow")) && target.matches(".question .button")) readNow(target);
});
