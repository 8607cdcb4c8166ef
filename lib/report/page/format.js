// Numbers and names for people. Figures round as those of the text report do.

const LONGEST_NAME = 300;

const TIME_UNITS = [[1, " ns"], [1e3, " µs"], [1e6, " ms"], [1e9, " s", 9999.5], [3600e9, " h"]];
const AMOUNT_UNITS = ["", "k", "M", "G", "T", "P", "E"].map((suffix, power) => [1000 ** power, suffix]);
const BYTE_PREFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi"];
const BYTE_UNITS = BYTE_PREFIXES.map((prefix, power) => [1024 ** power, ` ${prefix}B`, 1023.5]);

// toFixed alone rounds 1.005 down, and the text report up.
function fixed(value, decimals) {
  const scale = 10 ** decimals;
  return ((Math.sign(value) * Math.round(Math.abs(value) * scale)) / scale).toFixed(decimals);
}

function unitFor(value, units) {
  return units.find(([size, , usedBelow = 999.5]) => Math.abs(value) < usedBelow * size) ?? units.at(-1);
}

function threeDigits(value, units) {
  const [size, suffix] = unitFor(value, units);
  const magnitude = Math.abs(value / size);
  const decimals = size === 1 ? 0 : Number(magnitude < 99.95) + Number(magnitude < 9.995);
  return fixed(value / size, decimals) + suffix;
}

export const timeUnit = (nanoseconds) => unitFor(nanoseconds, TIME_UNITS);
export const duration = (nanoseconds) => (nanoseconds === 0 ? "0" : threeDigits(nanoseconds, TIME_UNITS));
export const byteSize = (bytes) => threeDigits(bytes, BYTE_UNITS);
export const percent = (share) => `${fixed(100 * share, Math.abs(share) < 0.0995 ? 1 : 0)}%`;
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);
export const signed = (value, format) => (value < 0 ? "−" : "+") + format(Math.abs(value));

const grouped = new Intl.NumberFormat("en-US");
export const count = (value) => (value < 1e7 ? grouped.format(value) : threeDigits(value, AMOUNT_UNITS));
export const significant = (value) => (value < 999.5 ? `${Number(value.toPrecision(3))}` : value.toFixed(0));
export const counted = (value, noun) => `${grouped.format(value)} ${noun}${value === 1 ? "" : "s"}`;

// Spells out control characters, and those that would reverse the text around a name.
export function printable(text) {
  const spell = (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  };
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, spell);
}

// Takes out the middle, since names mostly differ at their ends.
export function shorten(text, most) {
  if (text.length <= most) {
    return text;
  }
  const start = text.slice(0, Math.floor((most - 1) / 2)).replace(/[\ud800-\udbff]$/, "");
  const end = text.slice(text.length - Math.ceil((most - 1) / 2)).replace(/^[\udc00-\udfff]/, "");
  return `${start}…${end}`;
}

export const displayName = (name) => printable(shorten(name, LONGEST_NAME));
