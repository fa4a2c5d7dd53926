// Controls, format characters (the bidirectional ones among them), lone surrogates and whatever else fonts leave blank.
const BLANK = String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]`;
const LAYOUT = String.raw`[\t\n]|\r\n`;
const PART_OF_EMOJI = String.raw`(?<=\p{Extended_Pictographic})\uFE0F|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\uFE0F?)\u200D\p{Extended_Pictographic}`;

/** One character that would hide, or would reorder its neighbours. */
export const INVISIBLE = new RegExp(`(?=${BLANK})(?!${LAYOUT}|${PART_OF_EMOJI})[^]`, "gu");

/** @param {number | undefined} code */
const hex = (code = 0) => code.toString(16).padStart(4, "0");

/**
 * For reading: names each invisible character.
 * @param {string} text
 */
export const visible = (text) => text.replace(INVISIBLE, (found) => `‹U+${hex(found.codePointAt(0)).toUpperCase()}›`);

/**
 * For editing: writes each invisible character as a JSON escape, which leaves the value of a string as it was.
 * @param {string} json
 */
export const escaped = (json) =>
  json.replace(INVISIBLE, (found) => found.replace(/[^]/g, (unit) => `\\u${hex(unit.charCodeAt(0))}`));
