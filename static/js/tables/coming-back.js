// A hidden tab follows an unhurried game for nobody. Loaded again, it tells what was missed.

const version = () => document.getElementById("metadata")?.dataset.version;
// Only a player's page has it, and not while it is already telling.
const isUnhurried = () => Boolean(document.getElementById("next-game"));

let seen = version();

document.addEventListener("visibilitychange", () => {
  if (document.hidden) seen = version();
  else if (seen !== version() && isUnhurried()) location.reload();
});
