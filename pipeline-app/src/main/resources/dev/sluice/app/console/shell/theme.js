const KEY = "sluice.theme";

/** The system's theme holds until the user picks the other one. */
export function restoreTheme() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? "";
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem(KEY) ?? system) === "dark" ? "light" : "dark";
  if (next === system) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, next);
  restoreTheme();
}
