import { releaseClaims } from "../item/claim.js";
import { drafts } from "../item/drafts.js";
import { request } from "../service/api.js";
import { backlog, backlogEvents } from "../service/backlog.js";
import { mayDecide, user } from "../service/user.js";
import { duration, number } from "../text/words.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { messageOf } from "../ui/states.js";
import { toast } from "../ui/toast.js";
import { showKeySheet } from "./key-sheet.js";
import { currentRoute, go, href, routeEvents } from "./router.js";
import { switchTheme } from "./theme.js";

/** @param {import("./router.js").Page[]} pages */
export function header(pages) {
  const listed = pages.filter((page) => !page.unlisted);
  const status = h("span", { class: "muted backlog" });
  backlogEvents.addEventListener("change", () => fill(status, backlogStatus()));
  bindKeys("Everywhere", [
    ...listed.map(({ path, title }, index) => ({ key: String(index + 1), does: title, run: () => go(href(path)) })),
    { key: "d", does: "Dark or light", run: switchTheme },
    { key: "?", does: "These shortcuts", run: showKeySheet },
  ]);
  return h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: "#/" }, h("img", { src: "icon.svg", alt: "" }), "Sluice"),
    h(
      "nav",
      { "aria-label": "Pages" },
      listed.map((page) => link(page, listed[0])),
    ),
    status,
    button("Theme", switchTheme, { style: "quiet" }),
    button("Keys", showKeySheet, { key: "?", style: "quiet" }),
    h("span", { class: "user", title: user.role }, user.name),
    !mayDecide() && h("span", { class: "badge" }, "Read-only"),
    user.via === "session" && button("Sign out", signOut, { style: "quiet" }),
  );
}

/**
 * @param {import("./router.js").Page} page
 * @param {import("./router.js").Page} home
 */
function link(page, home) {
  const count = h("span", { class: "count" });
  const anchor = h("a", { href: href(page.path) }, page.title, count);
  backlogEvents.addEventListener("change", () => fill(count, backlog && page.count && number(page.count(backlog))));
  routeEvents.addEventListener("change", () => {
    anchor.ariaCurrent = (currentRoute().path || home.path) === page.path ? "page" : null;
  });
  return anchor;
}

function backlogStatus() {
  if (!backlog) return h("span", { class: "bad" }, "The backlog cannot be read");
  return backlog.oldest_age_seconds !== null && `Oldest has waited ${duration(backlog.oldest_age_seconds)}`;
}

async function signOut() {
  if (drafts.any() && !(await confirmed("Sign out and discard your edits?", "Sign out"))) return;
  try {
    await releaseClaims();
    await request("DELETE", "session");
    drafts.clear();
    location.reload();
  } catch (failure) {
    toast(messageOf(failure));
  }
}
