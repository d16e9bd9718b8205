// The form of a tournament: the organiser's time zone, and proposals that answer other questions.

const PLANNED_BY = ["minutes", "table_size", "match_length", "format", "final_table"];

const form = document.getElementById("organising");
const proposals = document.getElementById("proposals");

const offered = () => [...proposals.querySelectorAll("[data-answers]")];
const answersOf = (proposal) => Object.entries(JSON.parse(proposal.dataset.answers));
const isTaken = (proposal) => answersOf(proposal).every(([name, value]) => form[name].value === `${value}`);

let proposed = {}; // what a proposal filled in, which the next takes back
let following = true; // until the organiser answers those questions themselves

function take(proposal) {
  for (const [name, { value, before }] of Object.entries(proposed)) {
    if (form[name].value === value) form[name].value = before;
  }
  proposed = {};
  for (const [name, value] of answersOf(proposal)) {
    proposed[name] = { value: `${value}`, before: form[name].value };
    form[name].value = value;
  }
}

function showTaken() {
  for (const proposal of offered()) proposal.setAttribute("aria-pressed", isTaken(proposal));
}

proposals.addEventListener("click", ({ target }) => {
  const proposal = target.closest("[data-answers]");
  if (!proposal) return;
  take(proposal);
  following = proposal === offered()[0];
  showTaken();
});

proposals.addEventListener("htmx:afterSwap", () => {
  if (following) take(offered()[0]);
  showTaken();
});

form.addEventListener("input", ({ target }) => {
  if (PLANNED_BY.includes(target.name)) htmx.trigger(proposals, "replan");
  else if (answersOf(offered()[0]).some(([name]) => name === target.name)) following = false;
  showTaken();
});

form.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
following = isTaken(offered()[0]);
showTaken();
