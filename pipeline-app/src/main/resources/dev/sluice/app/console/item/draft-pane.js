import { itemPath, request } from "../service/api.js";
import { count } from "../text/words.js";
import { button, keyHint, notice } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { bindKeys } from "../ui/keys.js";
import { messageOf } from "../ui/states.js";
import { diffList } from "./diff.js";
import { drafts } from "./drafts.js";
import { asShown, Editor } from "./editor.js";
import { faultList } from "./fault-list.js";

const TYPING_PAUSE_MS = 200;

/** The editor with the contract's verdict on what it holds. Fires "change" when the text or the verdict does. */
export class DraftPane extends EventTarget {
  /**
   * Of the text as it is now, or null while that is not known.
   * @type {import("../service/types.js").Check | null}
   */
  verdict = null;

  #item;
  #signal;
  #start;
  #editor;
  #status = h("span", { role: "status" });
  #findings = h("div", { class: "findings" });
  #checking = new AbortController();
  #timer = 0;

  /**
   * @param {import("../service/types.js").Item} item
   * @param {AbortSignal} signal
   */
  constructor(item, signal) {
    super();
    this.#item = item;
    this.#signal = signal;
    this.#start = asShown(item.best_reading_text ?? item.output);
    const kept = drafts.get(item.review_id);
    this.#editor = new Editor(kept ?? this.#start, () => this.#changed());
    const sources = [
      { key: "O", name: "Output", does: "Start from the raw output", text: item.output },
      { key: "M", name: "Attempt", does: "Start from the model's attempt", text: item.attempt_text },
      { key: "B", name: "Best reading", does: "Start from the best reading", text: item.best_reading_text },
    ].flatMap(({ text, ...source }) => (text ? [{ ...source, run: () => this.#startFrom(text) }] : []));
    bindKeys("Edit", [{ key: "e", does: "Edit, at the first fault", run: () => this.focus() }, ...sources], signal);
    this.element = h(
      "section",
      { class: "card draft", "aria-label": "Draft" },
      h(
        "header",
        {},
        h("h2", {}, "Payload", keyHint("e")),
        this.#status,
        sources.length > 0 && h("span", { class: "muted starts" }, "Start from"),
        sources.map(({ name, run }) => button(name, run, { style: "quiet" })),
      ),
      kept !== null && notice("info", "Your earlier edits are back."),
      this.#editor.element,
      this.#findings,
    );
    this.#check();
  }

  get text() {
    return this.#editor.text;
  }

  get edited() {
    return this.text !== this.#start;
  }

  /** Why Sluice refused the model's attempt, while the editor holds just that. */
  get attemptFaults() {
    const { attempt_text, repair } = this.#item;
    return this.edited && attempt_text && asShown(attempt_text) === this.text ? (repair?.errors ?? []) : [];
  }

  /** @param {boolean} locked */
  set locked(locked) {
    this.#editor.locked = locked;
  }

  focus() {
    this.#editor.focus(this.verdict?.errors[0]);
  }

  /** @param {string} text */
  async #startFrom(text) {
    const { output, attempt_text } = this.#item;
    const typed = this.edited && ![output, attempt_text ?? ""].some((source) => asShown(source) === this.text);
    if (typed && !(await confirmed("Discard your edits?", "Discard"))) return;
    this.#editor.text = text;
    this.#changed();
  }

  #changed() {
    if (this.edited) drafts.keep(this.#item.review_id, this.text);
    else drafts.drop(this.#item.review_id);
    this.verdict = null;
    this.#checking.abort();
    this.#showStatus("muted", "Checking…");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), TYPING_PAUSE_MS);
  }

  async #check() {
    this.#checking = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#checking.signal]);
    try {
      const body = { payload_text: this.text };
      this.#showVerdict(await request("POST", `${itemPath(this.#item.review_id)}/check`, { body, signal }));
    } catch (failure) {
      if (signal.aborted) return;
      this.#showStatus("bad", "Not checked");
      const retry = button("Check again", () => this.#changed());
      fill(this.#findings, notice("warning", messageOf(failure), retry));
    }
  }

  /** @param {import("../service/types.js").Check} verdict */
  #showVerdict(verdict) {
    const { valid, errors, changes } = verdict;
    this.verdict = verdict;
    this.#editor.mark(errors);
    this.#showStatus(valid ? "good" : "bad", valid ? "Passes the contract" : count(errors.length, "fault"));
    const doubtful = valid && !this.edited && !this.#item.approvable;
    const [refused] = this.attemptFaults;
    fill(
      this.#findings,
      doubtful && notice("warning", "This is only one reading of the output, and may lack something. Compare them."),
      valid && refused && notice("warning", `Sluice refused this attempt: ${refused.message}`),
      errors.length > 0 && faultList(errors, (index) => this.#editor.focus(errors[index])),
      changes.length > 0 && diffList(changes),
    );
  }

  /**
   * @param {"good" | "bad" | "muted"} tone
   * @param {string} text
   */
  #showStatus(tone, text) {
    fill(this.#status, h("span", { class: `badge ${tone}` }, text));
    this.dispatchEvent(new Event("change"));
  }
}
