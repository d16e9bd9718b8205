// A file or pasted cells over the limit are refused before they are sent.

const file = document.querySelector("#send [type=file]");

file.addEventListener("change", () => {
  file.setCustomValidity(file.files[0]?.size > file.dataset.limit ? file.dataset.tooHeavy : "");
  file.reportValidity();
});

const cells = document.querySelector("#send textarea");

cells.addEventListener("input", () => {
  cells.setCustomValidity(new Blob([cells.value]).size > cells.dataset.limit ? cells.dataset.tooHeavy : "");
});
