// The results: the words' cards, the lemma list, and one lemma's occurrences.
import { createCard } from "./card.js";
import { downloadCsv } from "./csv.js";
import { createArabicSpan, createElement, formatCount, formatNumber, getElement } from "./dom.js";
import { Paginator } from "./paginator.js";

const MAX_LISTED_LEMMAS = 200;

let analysis = null;
let selectedEntry = null;

const wordPaginator = new Paginator(getElement("word-view"), {
  createItem: createLayoutElement,
  noun: "Arabic word",
  isCounted: (item) => item.type === "word",
});
const occurrencePaginator = new Paginator(getElement("occurrence-view"), {
  createItem: createOccurrenceElement,
  noun: "occurrence",
});

// Decomposition also separates a hamza from its carrier, so a query needs neither vowels nor hamzas.
const getSearchKey = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const getExampleToken = (entry) => analysis.tokens[entry.exampleIndex];

export function showResults(newAnalysis) {
  analysis = newAnalysis;
  wordPaginator.setItems(analysis.getLayoutItems());
  getElement("lemma-filter").value = "";
  selectLemma(null);
  renderLemmaList();
  getElement("results").hidden = analysis.tokens.length === 0;
}

// Marks the results as stale unless they are those of `text`.
export function updateStaleState(text) {
  const isStale = !getElement("results").hidden && analysis.text !== text;
  getElement("stale-notice").hidden = !isStale;
  getElement("results").classList.toggle("stale", isStale);
  for (const button of document.querySelectorAll(".download")) button.disabled = isStale;
}

function createLayoutElement(item) {
  if (item.type === "word") return createCard(item.token);
  if (item.type === "line-break") return createElement("hr", []);
  const element = createElement("span", [item.text], { className: "plain-text" });
  element.classList.toggle("after-arabic", item.isAfterArabic);
  return element;
}

function createOccurrenceElement(index) {
  const { before, word, after, isAfterArabic } = analysis.getContext(index);
  const element = createElement("li", [before, createElement("mark", [word]), after]);
  element.classList.toggle("after-arabic", isAfterArabic);
  return element;
}

function renderLemmaList() {
  const query = getSearchKey(getElement("lemma-filter").value.trim());
  const isMatch = (entry) => getSearchKey(`${entry.lemma} ${getExampleToken(entry).gloss ?? ""}`).includes(query);
  const matches = analysis.lemmas.filter(isMatch);
  const entries = matches.slice(0, MAX_LISTED_LEMMAS);
  getElement("lemmas").replaceChildren(...entries.map(createLemmaElement));
  const position = getElement("lemma-position");
  position.textContent = `Showing ${formatNumber(entries.length)} of ${formatCount(analysis.lemmas.length, "lemma")}`;
  position.hidden = entries.length === analysis.lemmas.length;
}

function createLemmaElement(entry) {
  const gloss = createElement("span", [getExampleToken(entry).gloss ?? ""], { className: "gloss", dir: "ltr" });
  const count = createElement("small", [formatNumber(entry.indexes.length)]);
  const button = createElement("button", [createArabicSpan(entry.lemma), gloss, count], { type: "button" });
  button.ariaCurrent = entry === selectedEntry ? "true" : null;
  button.addEventListener("click", () => {
    selectLemma(entry);
    button.ariaCurrent = "true";
    getElement("occurrence-heading").focus({ preventScroll: true });
    getElement("occurrence-view").scrollIntoView({ block: "nearest" });
  });
  return createElement("li", [button]);
}

// Shows the occurrences of `entry`, or the whole text if it is null.
function selectLemma(entry) {
  selectedEntry = entry;
  getElement("lemmas").querySelector("[aria-current]")?.removeAttribute("aria-current");
  getElement("word-view").hidden = entry !== null;
  getElement("occurrence-view").hidden = entry === null;
  occurrencePaginator.setItems(entry?.indexes ?? []);
  if (entry) {
    const count = formatCount(entry.indexes.length, "occurrence");
    getElement("occurrence-heading").replaceChildren(`${count} of `, createArabicSpan(entry.lemma));
  }
}

function closeOccurrences() {
  const selectedButton = getElement("lemmas").querySelector("[aria-current]");
  selectLemma(null);
  (selectedButton ?? getElement("lemma-filter")).focus();
}

function downloadLemmas() {
  const rows = analysis.lemmas.map((entry) => {
    const { pos, root, gloss } = getExampleToken(entry);
    const { before, word, after } = analysis.getContext(entry.exampleIndex);
    return [entry.lemma, entry.indexes.length, pos, root, gloss, before + word + after];
  });
  downloadCsv("lemmas.csv", [["lemma", "count", "pos", "root", "gloss", "example"], ...rows]);
}

function downloadOccurrences() {
  const rows = selectedEntry.indexes.map((index) => {
    const { before, word, after } = analysis.getContext(index);
    return [before.trim(), word, after.trim(), selectedEntry.lemma];
  });
  downloadCsv("occurrences.csv", [["before", "word", "after", "lemma"], ...rows]);
}

// In the one-column layout of page.css, an open list would push the words off the screen.
getElement("lemma-panel").open = !matchMedia("(max-width: 44rem)").matches;
getElement("lemma-filter").addEventListener("input", renderLemmaList);
getElement("close-occurrences").addEventListener("click", closeOccurrences);
getElement("download-lemmas").addEventListener("click", downloadLemmas);
getElement("download-occurrences").addEventListener("click", downloadOccurrences);
