// Names the chosen file. It, or pasted cells, are refused before they are sent if over the limit.

const file = document.querySelector("#send [type=file]");

file.addEventListener("change", () => {
  document.getElementById("file-name").textContent = file.files[0]?.name ?? "";
  file.setCustomValidity(file.files[0]?.size > file.dataset.limit ? file.dataset.tooHeavy : "");
  file.reportValidity();
});

const cells = document.querySelector("#send textarea");

cells.addEventListener("input", () => {
  cells.setCustomValidity(new Blob([cells.value]).size > cells.dataset.limit ? cells.dataset.tooHeavy : "");
});
