import { ApiFailure, itemPath, request } from "../service/api.js";

const LONGEST_PAUSE_MS = 60_000;
const SHORTEST_PAUSE_MS = 2_000;

/**
 * The last call about each item, so that a release never overtakes a claim, nor a new claim its release.
 * @type {Map<string, Promise<unknown>>}
 */
const calls = new Map();

const leaving = new EventTarget();

/** For a reviewer who signs out, and could release nothing afterwards. */
export function releaseClaims() {
  leaving.dispatchEvent(new Event("leave"));
  return Promise.all(calls.values());
}

/**
 * @param {"POST" | "DELETE"} method
 * @param {string} reviewId
 * @returns {Promise<{claim: import("../service/types.js").Claim}>}
 */
export function sendClaim(method, reviewId) {
  const send = () => request(method, `${itemPath(reviewId)}/claim`);
  const call = calls.get(reviewId)?.then(send) ?? send();
  /** @type {Promise<unknown>} */
  const settled = call.catch(() => {}).then(() => calls.get(reviewId) === settled && calls.delete(reviewId));
  calls.set(reviewId, settled);
  return call;
}

/**
 * Claims an item while the reviewer works on it, and releases it when they leave. An idle tab lets its claim expire.
 * @param {import("../service/types.js").Item} item
 * @param {AbortSignal} signal
 * @param {(conflict: ApiFailure | null) => void} report who else has or has decided the item, after each try
 */
export function holdClaim(item, signal, report) {
  let active = true;
  let held = true;
  let timer = 0;

  async function renew() {
    let pause = SHORTEST_PAUSE_MS;
    if (active && item.status === "pending") {
      active = false;
      try {
        const { claim } = await sendClaim("POST", item.review_id);
        pause = Math.max(pause, Math.min(LONGEST_PAUSE_MS, (Date.parse(claim.until) - Date.now()) / 2));
        held = true;
        report(null);
      } catch (failure) {
        // Any other failure costs nothing yet: deciding needs no claim.
        if (failure instanceof ApiFailure && failure.status === 409) {
          held = false;
          report(failure);
        }
      }
    }
    if (!signal.aborted) timer = setTimeout(renew, pause);
  }

  function release() {
    if (held && item.status === "pending") sendClaim("DELETE", item.review_id).catch(() => {});
    held = false;
  }

  for (const type of ["keydown", "pointerdown", "wheel"]) addEventListener(type, () => (active = true), { signal });
  addEventListener("pagehide", release, { signal });
  leaving.addEventListener("leave", release, { signal });
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    release();
  });
  renew();
}
