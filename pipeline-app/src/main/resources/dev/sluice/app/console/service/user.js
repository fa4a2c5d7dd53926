import { request } from "./api.js";

/** @type {import("./types.js").User} */
export let user;

export async function identify() {
  user = await request("GET", "me");
}

export const mayDecide = () => user.role !== "viewer";

/** @param {import("./types.js").Entry} entry */
export const claimedByAnother = ({ claim }) => claim !== null && claim.by !== user.name;
