// A tournament's live page: keeps open folds and the podium's animation across updates.

import "../live/live.js";
import "../live/countdowns.js";
import "./prefetch.js";

// What was unfolded stays so. This listens first, since nothing in a closed fold takes the focus.
let unfolded = [];
document.addEventListener("live:updating", () => (unfolded = [...document.querySelectorAll("#screen details[open]")]));
document.addEventListener(
  "live:updated",
  () => unfolded.forEach(({ id }) => document.getElementById(id)?.setAttribute("open", "")),
  { capture: true },
);

// The podium rises once: one that is swapped takes up where the first has got to.
let roseAt = null;
function keepCeremonyOnTime() {
  if (!document.querySelector(".podium")) return;
  roseAt ??= performance.now();
  const animations = document.getElementById("screen").getAnimations({ subtree: true });
  for (const animation of animations) animation.startTime = roseAt;
}
document.addEventListener("live:updated", keepCeremonyOnTime);
keepCeremonyOnTime();
