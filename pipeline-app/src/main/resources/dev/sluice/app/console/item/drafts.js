const PREFIX = "sluice.draft.";
const SAVE_PAUSE_MS = 500;

/**
 * Edits that are not decided yet, by review id. The tab's storage carries them through a reload.
 * @type {Map<string, string>}
 */
const kept = new Map(
  Object.entries(sessionStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, text]) => [key.slice(PREFIX.length), text]),
);

/** @type {Set<string>} */
const unsaved = new Set();
let timer = 0;

function save() {
  for (const reviewId of unsaved) {
    try {
      sessionStorage.setItem(PREFIX + reviewId, kept.get(reviewId) ?? "");
    } catch {
      // Over the quota, the draft lives in memory alone, and an older one must not come back in its place.
      sessionStorage.removeItem(PREFIX + reviewId);
    }
  }
  unsaved.clear();
}

export const drafts = {
  any: () => kept.size > 0,

  /** @param {string} reviewId */
  get: (reviewId) => kept.get(reviewId) ?? null,

  /**
   * @param {string} reviewId
   * @param {string} text
   */
  keep(reviewId, text) {
    kept.set(reviewId, text);
    unsaved.add(reviewId);
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_PAUSE_MS);
  },

  /** @param {string} reviewId */
  drop(reviewId) {
    kept.delete(reviewId);
    unsaved.delete(reviewId);
    sessionStorage.removeItem(PREFIX + reviewId);
  },

  clear: () => [...kept.keys()].forEach((reviewId) => drafts.drop(reviewId)),
};

addEventListener("beforeunload", (event) => {
  save();
  if (drafts.any()) event.preventDefault();
});
