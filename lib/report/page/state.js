// What the reader has chosen. It lives in the address, and every part of a page is drawn from it.
import { keepingPlace } from "./dom.js";

const PAUSE_MS = 100; // browsers refuse addresses that come as fast as a held key repeats

export const view = {};

const fields = {};
const viewers = [];
let wasPassing = false;
let unwritten;
let writeTimer;

// A field has a `usual` value, which the address leaves out. `read` gives undefined for a text that is wrong.
export const textField = { usual: "", read: (text) => text };
export const flagField = { usual: false, read: (text) => text === "true" };
export const listField = { usual: [], read: (text) => text.split("."), write: (list) => list.join(".") };
export const wordField = (...words) => ({ usual: words[0], read: (text) => words.find((w) => w === text) });

export function numberField(end = Infinity) {
  return { read: (text) => (/^\d{1,15}$/.test(text) && Number(text) < end ? Number(text) : undefined) };
}

export function itemField(items, usual) {
  return { usual, read: (text) => items[numberField().read(text)], write: (item) => String(item.index) };
}

export const toggled = (list, word) =>
  list.includes(word) ? list.filter((w) => w !== word) : [...list, word];

function textOf(key, value) {
  const { usual, write = String } = fields[key];
  return value === usual ? "" : write(value);
}

function readAddress() {
  const texts = new URLSearchParams(location.hash.slice(1));
  const valueOf = (key, { usual, read }) => (texts.get(key) ? (read(texts.get(key)) ?? usual) : usual);
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, valueOf(key, field)]));
}

function addressOfView() {
  const texts = Object.keys(fields).map((key) => [key, textOf(key, view[key])]);
  return `#${new URLSearchParams(texts.filter(([, text]) => text !== ""))}`;
}

function finishWriting() {
  if (unwritten) {
    history.replaceState(null, "", unwritten);
  }
  unwritten = undefined;
}

function writeAddress(passing) {
  clearTimeout(writeTimer);
  if (passing && wasPassing) {
    unwritten = addressOfView();
    writeTimer = setTimeout(finishWriting, PAUSE_MS);
  } else {
    finishWriting();
    history.pushState(null, "", addressOfView());
  }
  wasPassing = passing;
}

export function redraw(changed) {
  const concerned = viewers.filter(({ keys }) => keys.some((key) => changed.includes(key)));
  keepingPlace(() => concerned.forEach(({ draw }) => draw(changed)));
}

function adopt(change) {
  const changed = Object.keys(change).filter((key) => textOf(key, change[key]) !== textOf(key, view[key]));
  Object.assign(view, change);
  redraw(changed);
  return changed.length > 0;
}

export function addFields(more) {
  Object.assign(fields, more);
  Object.assign(view, readAddress());
}

// Calls `draw` with the keys that changed: now, and whenever one of `keys` does. "width" is the page's.
export function follow(keys, draw) {
  viewers.push({ keys, draw });
  draw(keys);
}

// Passing changes, as of typing or arrow keys, are one step for the browser's Back.
export function changeView(change, { passing = false } = {}) {
  if (adopt(change)) {
    writeAddress(passing);
  }
}

window.addEventListener("popstate", () => {
  unwritten = undefined;
  wasPassing = false;
  adopt(readAddress());
});
