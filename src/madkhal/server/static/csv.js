import { createElement } from "./dom.js";

const BOM = "\ufeff"; // Excel recognizes UTF-8 only by a BOM
const FORMULA = /^\s*[=+\-@]/;
const URL_LIFETIME_MS = 60_000;

function escapeCell(value) {
  const text = String(value ?? "");
  const guardedText = FORMULA.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(guardedText) ? `"${guardedText.replaceAll('"', '""')}"` : guardedText;
}

export function downloadCsv(fileName, rows) {
  const lines = rows.map((row) => `${row.map(escapeCell).join(",")}\r\n`);
  const file = new Blob([BOM, lines.join("")], { type: "text/csv" });
  const link = createElement("a", [], { href: URL.createObjectURL(file), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}
