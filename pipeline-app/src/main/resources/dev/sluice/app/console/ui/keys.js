/**
 * @typedef {object} Shortcut
 * @property {string} key As `KeyboardEvent.key` has it, or "Mod+Enter", which works inside a field too.
 * @property {string} does Its line on the sheet of shortcuts.
 * @property {() => unknown} run
 * @property {boolean} [repeats] A held key runs it again.
 * @property {boolean} [decides] It cannot be undone, so it is ignored amid stray typing.
 */

const STRAY_TYPING_MS = 700;

/** @type {Set<{title: string, shortcuts: Shortcut[]}>} */
export const keyGroups = new Set();
let lastStrayKey = -Infinity;

/**
 * @param {string} title
 * @param {Shortcut[]} shortcuts
 * @param {AbortSignal} [signal] ends them
 */
export function bindKeys(title, shortcuts, signal) {
  if (signal?.aborted) return;
  const group = { title, shortcuts };
  keyGroups.add(group);
  signal?.addEventListener("abort", () => keyGroups.delete(group));
}

/** @param {string} key */
export const keyName = (key) => key.replace("Mod+", /Mac|iP/.test(navigator.platform) ? "⌘ " : "Ctrl ");

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.altKey || document.querySelector("dialog[open]")) return;
  const modified = event.ctrlKey || event.metaKey;
  const target = event.target;
  if (!modified && target instanceof HTMLElement && target.matches("input, select, textarea")) {
    if (event.key === "Escape") document.querySelector("main")?.focus();
    return;
  }
  const key = modified ? `Mod+${event.key}` : event.key;
  const shortcut = [...keyGroups].flatMap((group) => group.shortcuts).find((bound) => bound.key === key);
  if (!shortcut) {
    if (key.length === 1) lastStrayKey = event.timeStamp;
    return;
  }
  event.preventDefault();
  const stray = shortcut.decides && !modified && event.timeStamp - lastStrayKey < STRAY_TYPING_MS;
  if (!stray && (shortcut.repeats || !event.repeat)) shortcut.run();
});

// A held Enter would press whichever button takes the focus next.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
});
