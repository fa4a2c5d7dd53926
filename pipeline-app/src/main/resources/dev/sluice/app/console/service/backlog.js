import { summarize } from "./api.js";

const REFRESH_MS = 10_000;

/** Fires "change" each time that `backlog` has been read again. */
export const backlogEvents = new EventTarget();

/**
 * The whole review queue, or null while Sluice does not answer.
 * @type {import("./types.js").Summary | null}
 */
export let backlog = null;

export async function refreshBacklog() {
  backlog = await summarize({}).catch(() => null);
  backlogEvents.dispatchEvent(new Event("change"));
}

export async function watchBacklog() {
  if (!document.hidden || !backlog) await refreshBacklog();
  setTimeout(watchBacklog, REFRESH_MS);
}
