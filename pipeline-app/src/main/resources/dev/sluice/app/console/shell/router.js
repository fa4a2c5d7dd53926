import { h } from "../ui/dom.js";
import { emptyState, load } from "../ui/states.js";

/**
 * @typedef {object} Visit
 * @property {HTMLElement} view The page's to fill. It shows a loading state until then, and any failure of `show`.
 * @property {Record<string, string>} query
 * @property {AbortSignal} signal Aborts when the user leaves.
 */

/**
 * @typedef {object} Page
 * @property {string} path The page is at `#/path?query`.
 * @property {string} title
 * @property {(visit: Visit) => unknown} show
 * @property {boolean} [unlisted] It has no place in the navigation.
 * @property {(backlog: import("../service/types.js").Summary) => number} [count] Shown beside its title.
 */

/** Fires "change" when a page opens, or opens again. */
export const routeEvents = new EventTarget();

/**
 * @param {string} path
 * @param {Record<string, string | null | undefined>} [query] empty values are left out
 */
export function href(path, query = {}) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value) search.set(name, value);
  return `#/${path}${search.size ? `?${search}` : ""}`;
}

export function currentRoute() {
  const [, path = "", search] = /^#\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { path, query: Object.fromEntries(new URLSearchParams(search)) };
}

export const reload = () => routeEvents.dispatchEvent(new Event("change"));

/** @param {string} address as `href` gives it */
export function go(address) {
  if (address === location.hash) reload();
  else location.hash = address;
}

/**
 * @param {HTMLElement} main
 * @param {Page[]} pages
 */
export function startRouter(main, pages) {
  let visit = new AbortController();
  routeEvents.addEventListener("change", async () => {
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    const { path, query } = currentRoute();
    const page = path ? pages.find((known) => known.path === path) : pages[0];
    const focused = document.activeElement?.id;
    const view = h("div", { class: "page" });
    getSelection()?.removeAllRanges();
    main.replaceChildren(view);
    main.focus();
    document.title = `${page?.title ?? "Not found"} · Sluice`;
    if (!page) return view.append(emptyState("There is no such page", "", h("a", { href: "#/" }, "Go to the queue")));
    await load(view, signal, () => page.show({ view, query, signal }));
    // A filter that changed the address keeps the focus.
    if (focused && !signal.aborted) document.getElementById(focused)?.focus();
  });
  addEventListener("hashchange", reload);
  reload();
}
