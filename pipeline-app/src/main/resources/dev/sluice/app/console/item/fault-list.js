import { h } from "../ui/dom.js";

/**
 * @param {import("../service/types.js").Fault[]} faults
 * @param {(index: number) => unknown} [reveal] shows where a fault lies
 */
export function faultList(faults, reveal) {
  const lines = faults.map(({ message, start }, index) => {
    const placed = reveal && start != null;
    return h("li", {}, placed ? h("button", { type: "button", click: () => reveal(index) }, message) : message);
  });
  return h("ul", { class: "faults" }, lines);
}
