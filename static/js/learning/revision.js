// What a script adds to a revision's plain forms: focus, the voice, sounds, and the address bar.

import "../accessibility/arrows.js";
import { sound } from "../accessibility/sounds.js";
import { readNow } from "../accessibility/voice.js";
import { readOut } from "./aloud.js";

const screen = document.getElementById("screen");
const comfort = document.getElementById("comfort");
const unsent = document.getElementById("unsent");

const find = (selector) => screen.querySelector(selector);

function arrive() {
  const { address } = find("[data-address]").dataset;
  history.replaceState(null, "", address); // so that a reload shows the same, and sends nothing
  document.getElementById("language-form").elements.next.value = address;
  // Never a choice, which a second press of Enter would pick.
  if (!comfort.open) find("[autofocus], .question-choices, #result").focus({ preventScroll: true });
  find(".revision-progress").scrollIntoView({ block: "nearest" });
  find("#question-answer")?.scrollIntoView({ block: "nearest" });
  if (find("#result")) readNow(...screen.querySelectorAll("#result, #gold h3"));
  else readOut(screen);
}

screen.addEventListener("htmx:afterSwap", () => {
  arrive();
  if (find("#gold")) sound("podium");
  else if (find("#result")) sound("family");
  else if (find(".judged.right")) sound("right");
});

screen.addEventListener("htmx:beforeRequest", () => (unsent.hidden = true));
screen.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
  if (successful || xhr.responseText.startsWith('<div id="receipt"')) return; // see refusals.js
  // Someone else has logged in here, or the collection is no longer shared.
  if ([403, 404].includes(xhr.status)) return location.reload();
  unsent.hidden = false;
  unsent.scrollIntoView({ block: "nearest" });
});

// A key that is held down would run past the verdict.
screen.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

document.getElementById("open-comfort").addEventListener("click", () => comfort.showModal());
comfort.addEventListener("click", ({ target }) => target.matches("dialog, [data-close]") && comfort.close());
comfort.addEventListener("close", arrive);

arrive();
