import { itemPage } from "./item/page.js";
import { lookupPage } from "./lookup/page.js";
import { qualityPage } from "./quality/page.js";
import { auditPage, reviewPage } from "./queue/page.js";

/**
 * Every page, in the order of the navigation. The first is the home page.
 * @type {import("./shell/router.js").Page[]}
 */
export const pages = [reviewPage, auditPage, qualityPage, lookupPage, itemPage];
