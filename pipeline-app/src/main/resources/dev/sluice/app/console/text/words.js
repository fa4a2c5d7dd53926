/** @param {number} value */
export const number = (value) => value.toLocaleString("en");

/**
 * @param {number} value
 * @param {string} noun
 */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 60) return `${Math.max(0, Math.floor(seconds))} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  return seconds < 2 * 86_400 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} d`;
}

/** @param {string} instant */
export const age = (instant) => duration((Date.now() - Date.parse(instant)) / 1000);

/** @param {string} instant */
export const moment = (instant) =>
  new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {Record<string, string>} */
const LABELS = {
  no_json: "No JSON",
  non_answer: "Non-answer",
  regenerate: "Sent back",
  approve: "Approved",
  reject: "Rejected",
  claim: "Claimed",
  release: "Released",
  replay: "Replayed",
};

/**
 * A reason, status or event in words. A code that is not known here reads well too.
 * @param {string} code
 */
export const label = (code) => (Object.hasOwn(LABELS, code) ? LABELS[code] : sentence(code.replaceAll("_", " ")));

/** @param {{name: string, version: string}} schema */
export const contractName = (schema) => `${schema.name}/${schema.version}`;

/**
 * @param {string} text
 * @param {number} length
 */
export const shortened = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);
