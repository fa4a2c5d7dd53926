import { escaped } from "../text/invisible.js";
import { COLOUR_LIMIT, paint, placeOf } from "../text/paint.js";
import { h } from "../ui/dom.js";

/** @typedef {import("../service/types.js").Fault} Fault */

const KEY = /^"(?:[^"\\]|\\.)*"\s*:\s*/;

/** A plain text area over a painted copy of its text, so that undo, input methods and screen readers all work. */
export class Editor {
  #area = h("textarea", { "aria-label": "Payload", spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  #backdrop = h("div", { "aria-hidden": "true" });
  #stack = h("div", { class: "code editor" }, this.#backdrop, this.#area);
  element = h("div", { class: "scroll" }, this.#stack);

  /**
   * @param {string} text
   * @param {() => void} changed
   */
  constructor(text, changed) {
    this.text = text;
    this.#area.addEventListener("input", (event) => {
      // Only what came in is searched, unless the browser does not say what that was.
      const added = (event instanceof InputEvent && event.data) || this.text;
      if (escaped(added) !== added) this.#escapeInvisibles();
      this.mark([]);
      changed();
    });
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    this.#area.value = asShown(text);
    this.#area.setSelectionRange(0, 0);
    this.mark([]);
  }

  /** @param {boolean} locked */
  set locked(locked) {
    this.#area.readOnly = locked;
  }

  /** @param {Fault[]} faults */
  mark(faults) {
    const { text } = this;
    const plain = this.#stack.classList.toggle("plain", text.length > COLOUR_LIMIT);
    this.#backdrop.replaceChildren(plain ? "" : paint(text, faults), "\n");
    this.#area.ariaInvalid = String(faults.length > 0);
  }

  /**
   * Takes the focus, with what is at fault selected so that typing replaces it.
   * @param {Fault} [fault]
   */
  focus(fault) {
    const place = fault && placeOf(fault, this.text);
    if (place) this.#area.setSelectionRange(...selectionFor(fault, this.text, place));
    this.#area.blur();
    this.#area.focus();
  }

  #escapeInvisibles() {
    const { value, selectionEnd } = this.#area;
    const shown = escaped(value);

    const caret = escaped(value.slice(0, selectionEnd)).length;
    this.#area.value = shown;
    this.#area.setSelectionRange(caret, caret);
  }
}

/**
 * A text as the editor holds it.
 * @param {string} text
 */
export const asShown = (text) => escaped(text).replaceAll("\r\n", "\n");

/**
 * A scalar's value without its key and quotes; for anything else, only a caret.
 * @param {Fault} fault
 * @param {string} text
 * @param {{start: number, end: number}} place
 * @returns {[number, number]}
 */
function selectionFor(fault, text, { start, end }) {
  if (fault.code.endsWith("required")) return [end, end];
  if (fault.code.endsWith("_properties")) return [start, start];
  const from = start + (KEY.exec(text.slice(start, end))?.[0].length ?? 0);
  const value = text.slice(from, end);
  if (/^".*"$/.test(value)) return fault.code === "type" ? [from, end] : [from + 1, end - 1];
  return /^[\w.+-]+$/.test(value) ? [from, end] : [from, from];
}
