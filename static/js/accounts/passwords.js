// Shows a password as it is typed, to whoever asks: a child copies theirs from a card.

const buttons = document.querySelectorAll("[data-reveal]");

function reveal(button, shown) {
  button.setAttribute("aria-pressed", shown);
  document.getElementById(button.getAttribute("aria-controls")).type = shown ? "text" : "password";
}

for (const button of buttons) {
  button.hidden = false;
  button.addEventListener("click", () => reveal(button, button.getAttribute("aria-pressed") !== "true"));
}

// Hidden again on submit, or the browser would suggest it to the next person like any text.
document.addEventListener("submit", () => buttons.forEach((button) => reveal(button, false)));
