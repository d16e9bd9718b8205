// The choices of « Sound and display ». They belong to the device, and all start off, except that
// a table marked `data-by-pictures` is played by pictures until that is turned off on its page.

const KEY = "tablee-comfort";
let chosen = new Set(stored());

// A browser that refuses storage keeps the choices for this page only.
function stored() {
  try {
    return localStorage.getItem(KEY)?.split(" ").filter(Boolean) ?? [];
  } catch {
    return [];
  }
}

function store() {
  try {
    localStorage.setItem(KEY, [...chosen].join(" "));
  } catch {}
}

let declined = false;
const byDefault = (choice) => choice === "pictures" && !declined && Boolean(document.querySelector("[data-by-pictures]"));

export const wants = (choice) => chosen.has(choice) || byDefault(choice);

function apply() {
  document.documentElement.classList.toggle("by-pictures", wants("pictures"));
  document.documentElement.classList.toggle("read-aloud", wants("voice"));
  document.documentElement.classList.toggle("larger", wants("larger"));
  for (const button of document.querySelectorAll("[data-comfort]")) {
    button.setAttribute("aria-pressed", wants(button.dataset.comfort));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-comfort]");
  if (!button) return;
  const { comfort, implies } = button.dataset;
  if (wants(comfort)) {
    chosen.delete(comfort);
    declined ||= comfort === "pictures";
  } else chosen.add(comfort).add(implies ?? comfort);
  store();
  apply();
  button.dispatchEvent(new Event("comfort:changed", { bubbles: true }));
});

// Another tab has chosen, or a later page has before Back brought this one from the browser's memory.
function reread() {
  chosen = new Set(stored());
  apply();
}

addEventListener("storage", ({ key }) => key === KEY && reread());
addEventListener("pageshow", ({ persisted }) => persisted && reread());
document.addEventListener("live:updated", apply, { capture: true });
apply();
