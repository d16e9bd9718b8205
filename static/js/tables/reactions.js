// Takes each reaction off the screen after a moment.

const SHOWN_FOR = 3000;
const timed = new WeakSet();

document.addEventListener("live:updated", () => {
  for (const reaction of document.querySelectorAll(".reaction:not([hidden])")) {
    if (!timed.has(reaction)) setTimeout(() => (reaction.hidden = true), SHOWN_FOR);
    timed.add(reaction);
  }
});
