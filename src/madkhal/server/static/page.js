// The form: sending the text, and reporting the request's state.
import { Analysis, isArabic, isUncertain } from "./analysis.js";
import { fetchTokens } from "./api.js";
import { formatCount, formatNumber, getElement } from "./dom.js";
import { showResults, updateStaleState } from "./results.js";

const EXAMPLE_TEXT = "ذهب الطلاب إلى مدارسهم، وكتب المعلم عن الذهب والشعر في كتبه.";
const SLOW_RESPONSE_MS = 5000;

const textArea = getElement("text");
let pendingRequest = null;
let analysisSummary = { text: "", message: "" };
let replacedText = "";

function summarizeAnalysis({ tokens, lemmas }) {
  const words = tokens.filter(isArabic);
  if (words.length === 0) return "No Arabic words: paste some text, or try the example.";
  const parts = [formatCount(words.length, "Arabic word"), formatCount(lemmas.length, "lemma")];
  parts.push(`${formatNumber(words.filter(isUncertain).length)} uncertain`);
  const dialectCount = words.filter((token) => token.is_dialect).length;
  if (dialectCount > 0) parts.push(`${formatNumber(dialectCount)} in dialect`);
  return parts.join(", ");
}

function updateStatus() {
  const isSlow = pendingRequest?.isSlow ?? false;
  let message = analysisSummary.text === textArea.value ? analysisSummary.message : "";
  if (pendingRequest) message = isSlow ? "Analysing… The server has not answered yet." : "Analysing…";
  getElement("status").textContent = message;
  getElement("cancel").hidden = !isSlow;
  updateStaleState(textArea.value);
}

async function analyzeText() {
  pendingRequest?.controller.abort();
  const request = { controller: new AbortController(), isSlow: false };
  pendingRequest = request;
  const slowResponseTimer = setTimeout(() => {
    request.isSlow = true;
    updateStatus();
  }, SLOW_RESPONSE_MS);
  const text = textArea.value;
  getElement("error").hidden = true;
  updateStatus();
  try {
    const analysis = new Analysis(text, await fetchTokens(text, request.controller.signal));
    showResults(analysis);
    analysisSummary = { text, message: summarizeAnalysis(analysis) };
  } catch (error) {
    if (!request.controller.signal.aborted) {
      Object.assign(getElement("error"), { hidden: false, textContent: `Not analysed: ${error.message}.` });
    }
  } finally {
    clearTimeout(slowResponseTimer);
    if (pendingRequest === request) pendingRequest = null;
    updateStatus();
  }
}

// Only execCommand enters the browser's undo history. A phone has no undo key, hence the restore button.
function insertExample() {
  const previousText = textArea.value;
  if (previousText !== EXAMPLE_TEXT) {
    textArea.focus();
    textArea.select();
    if (!document.execCommand("insertText", false, EXAMPLE_TEXT)) textArea.value = EXAMPLE_TEXT;
    getElement("example").focus();
    replacedText = previousText;
    getElement("restore").hidden = previousText.trim() === "";
  }
  analyzeText();
}

function restoreText() {
  textArea.value = replacedText;
  getElement("restore").hidden = true;
  getElement("example").focus();
  analyzeText();
}

getElement("form").addEventListener("submit", (event) => {
  event.preventDefault();
  analyzeText();
});
textArea.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) analyzeText();
});
textArea.addEventListener("input", (event) => {
  getElement("restore").hidden = true; // restoring would now discard this edit
  updateStatus();
  if (event.inputType === "insertFromPaste") analyzeText();
});
getElement("example").addEventListener("click", insertExample);
getElement("restore").addEventListener("click", restoreText);
getElement("cancel").addEventListener("click", () => pendingRequest.controller.abort());
