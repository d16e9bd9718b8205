// Counts down to moments that the server sets, by the server's clock: a phone's may be minutes out.

let lastMetadata = null;
let serverAhead = 0;

export const secondsUntil = (moment) => (Number(moment) - Date.now() - serverAhead) / 1000;

function inWords(seconds) {
  if (seconds <= 60) return `${seconds}\xa0s`;
  const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");
  if (seconds < 3600) return `${Math.floor(seconds / 60)}\xa0min\xa0${twoDigits(seconds % 60)}`;
  return `${Math.floor(seconds / 3600)}\xa0h\xa0${twoDigits((seconds / 60) % 60)}`;
}

function tick() {
  const metadata = document.getElementById("metadata");
  if (metadata !== lastMetadata) serverAhead = Number(metadata.dataset.now) - Date.now();
  lastMetadata = metadata;
  for (const timer of document.querySelectorAll("[data-until]")) {
    timer.textContent = inWords(Math.max(0, Math.ceil(secondsUntil(timer.dataset.until))));
  }
}

document.addEventListener("live:updated", tick);
setInterval(tick, 200);
tick();
