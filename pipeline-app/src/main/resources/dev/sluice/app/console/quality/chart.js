import { visible } from "../text/invisible.js";
import { count } from "../text/words.js";
import { h } from "../ui/dom.js";
import { rowName, shown } from "./figures.js";

const HEIGHT = 150;
const [LEFT, RIGHT, TOP, BOTTOM] = [46, 14, 12, 24];
const STEPS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5];
const MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720, 1440, 2880, 10080];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.map((child) => (child instanceof Node ? child : visible(child))));
  return element;
}

/**
 * One rate over time, with a line for each row. It is drawn again when its width changes.
 * @param {import("./figures.js").Report} report
 * @param {string} rate
 * @param {string} title
 */
export function chart(report, rate, title) {
  const place = h("div", { class: "chart", role: "img", "aria-label": `${title} over time` });
  const observer = new ResizeObserver(() => {
    if (place.isConnected) place.replaceChildren(draw(report, rate, place.clientWidth));
    else observer.disconnect();
  });
  observer.observe(place);
  return place;
}

/**
 * @param {import("./figures.js").Report} report
 * @param {string} rate
 * @param {number} width
 */
function draw(report, rate, width) {
  const lines = report.rows.map((row) => (row.series ?? []).filter((point) => point[rate] !== null));
  const levels = ticks(lines.flat().map((point) => point[rate]));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const step = report.step_seconds * 1000;
  const to = Date.parse(report.to);
  // Young traffic is not squeezed into the corner of a long period.
  const from = Math.min(to - 4 * step, ...report.rows.flatMap((row) => row.series?.[0] ?? []).map(timeOf));
  const x = (/** @type {number} */ time) => LEFT + ((time - from) / (to - from)) * (width - LEFT - RIGHT);
  const y = (/** @type {number} */ value) => TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - BOTTOM);

  const grid = levels.flatMap((level) => [
    svg("line", { class: "grid", x1: LEFT, x2: width - RIGHT, y1: y(level), y2: y(level) }),
    svg("text", { x: LEFT - 6, y: y(level) + 4, "text-anchor": "end" }, shown(rate, level).replace(".0%", "%")),
  ]);
  const clock = times(from, to, width / 80).map(([time, text]) =>
    svg("text", { x: x(time), y: HEIGHT - 6, "text-anchor": "middle" }, text),
  );
  const drawn = lines.map((points, index) => {
    const path = points.map((point, at) => {
      const afterGap = at === 0 || timeOf(point) - timeOf(points[at - 1]) > step;
      return `${afterGap ? "M" : "L"}${x(timeOf(point))} ${y(point[rate])}`;
    });
    const dots = points.map((point) => {
      const when = new Date(point.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const name = rowName(report, report.rows[index]);
      const tip = svg("title", {}, `${name}: ${shown(rate, point[rate])}, ${count(point.total, "response")}, ${when}`);
      return svg("circle", { cx: x(timeOf(point)), cy: y(point[rate]), r: points.length > 30 ? 1.5 : 2.5 }, tip);
    });
    // A step that has just begun holds a few responses, and its swing must not pass for a trend.
    const open = points.length > 1 && timeOf(points[points.length - 1]) + step > to;
    const last = open ? `M${path[path.length - 2].slice(1)}${path.pop()}` : "";
    const strokes = [svg("path", { d: path.join("") }), svg("path", { class: "open", d: last })];
    return svg("g", { class: `series s${index}` }, ...strokes, ...dots);
  });
  return svg("svg", { width, height: HEIGHT }, ...grid, ...clock, ...drawn.reverse());
}

/** @param {import("./figures.js").Figures} point */
const timeOf = (point) => Date.parse(point.time);

/**
 * Round levels that span the values.
 * @param {number[]} values
 */
function ticks(values) {
  const [least, most] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const step = STEPS.find((size) => most - least <= 3 * size) ?? Math.ceil((most - least) / 3);
  const last = Math.max(2, Math.ceil(most / step - 1e-9));
  const first = Math.min(last - 2, Math.floor(least / step + 1e-9));
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * Round local times, each with its text.
 * @param {number} from
 * @param {number} to
 * @param {number} most
 * @returns {[number, string][]}
 */
function times(from, to, most) {
  const minutes = MINUTES.find((size) => (to - from) / (size * 60_000) <= most) ?? 20_160;
  const step = minutes * 60_000;
  const offset = new Date(to).getTimezoneOffset() * 60_000;
  const format = new Intl.DateTimeFormat(
    undefined,
    minutes < 1440 ? { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } : { month: "short", day: "numeric" },
  );
  /** @type {[number, string][]} */
  const marks = [];
  for (let time = Math.ceil((from - offset) / step) * step + offset; time <= to; time += step) {
    marks.push([time, format.format(time)]);
  }
  return marks;
}
