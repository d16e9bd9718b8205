// Takes the page to the next game of a match, when that starts under the viewer's eyes.
// A page that was opened later offers the link, and stays where it is.

const link = () => document.querySelector("[data-follow]");

let staying = Boolean(link());

document.addEventListener("live:updated", () => {
  if (staying || !link()) return;
  staying = true;
  location.replace(link().href);
});
