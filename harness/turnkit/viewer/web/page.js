// What every page needs: its data, its elements and its theme.

const SIDE_COLOURS = 6;
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const byId = (id) => document.getElementById(id);
const sideColour = (side) => `var(--side${side % SIDE_COLOURS})`;
const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);
const largest = (values, least = -Infinity) => values.reduce((most, value) => Math.max(most, value), least);
const smallest = (values, most = Infinity) => values.reduce((least, value) => Math.min(least, value), most);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const shortMs = (ms) => (ms >= 100 ? ms.toFixed(0) : ms.toFixed(ms >= 1 ? 1 : 2));

/** A long name is usually a path, whose end says most. */
const shortName = (name, most = 40) => (name.length > most ? `…${name.slice(1 - most)}` : name);

/** Spells out control characters, terminal escapes among them. */
function visible(text) {
  return String(text).replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** Replaces an element's children. Strings and numbers become text, never markup. */
function fill(parent, ...children) {
  const present = children.flat(Infinity).filter((child) => child || child === 0);
  parent.replaceChildren();
  for (const child of present) parent.append(child instanceof Node ? child : visible(child));
  return parent;
}

/** Such as `element("td.number", {title: "score"}, 12)`. Functions are event listeners. */
function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = ["svg", "path"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) made.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : visible(value));
  }
  return fill(made, children);
}

const swatch = (side) => element("span.swatch", { style: `--colour: ${sideColour(side)}` });

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Follows the system's theme until the reader chooses one. Sends `themechange` to the window. */
function followTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (dark) => {
    root.dataset.theme = dark ? "dark" : "light";
    dispatchEvent(new Event("themechange"));
  };
  system.addEventListener("change", () => use(system.matches));
  byId("theme").addEventListener("click", () => use(root.dataset.theme !== "dark"));
  use(system.matches);
}

/** Unpacks the page's data and hands it to `build`. */
async function startPage(build) {
  followTheme();
  try {
    const bytes = Uint8Array.from(atob(byId("data").textContent), (character) => character.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const data = await new Response(unpacked).json();
    document.body.classList.add("ready");
    build(data);
  } catch (error) {
    document.body.classList.remove("ready");
    document.body.prepend(element("p.notice", {}, `This page cannot be shown: ${error.message}`));
    throw error;
  }
}
