import { isUncertain } from "./analysis.js";
import { createArabicSpan, createElement, getElement } from "./dom.js";

const MIN_SHOWN_PROBABILITY = 0.01;
// In display order. The active voice is the default, and has no label.
const FEATURE_LABELS = {
  Aspect: { Perf: "perfect", Imp: "imperfect" },
  Mood: { Imp: "imperative" },
  Voice: { Pass: "passive" },
  Person: { 1: "1st person", 2: "2nd person", 3: "3rd person" },
  Gender: { Masc: "masculine", Fem: "feminine" },
  Number: { Sing: "singular", Dual: "dual", Plur: "plural" },
  Definite: { Def: "definite" },
  Polarity: { Neg: "negative" },
};
const POS_LABELS = {
  ADJ: "adjective",
  ADP: "preposition",
  ADV: "adverb",
  AUX: "auxiliary",
  CCONJ: "conjunction",
  DET: "determiner",
  INTJ: "interjection",
  NOUN: "noun",
  NUM: "number",
  PART: "particle",
  PRON: "pronoun",
  PROPN: "name",
  SCONJ: "subordinator",
  VERB: "verb",
};

function formatPercent(probability) {
  return probability < MIN_SHOWN_PROBABILITY ? "<1%" : `${Math.round(probability * 100)}%`;
}

function formatFeatures(features) {
  const labels = Object.entries(FEATURE_LABELS).map(([name, labelsByValue]) => labelsByValue[features[name]]);
  return labels.filter(Boolean).join(", ");
}

export function createCard(token) {
  const card = getElement("card").content.firstElementChild.cloneNode(true);
  const fields = {
    text: token.text,
    lemma: token.lemma,
    gloss: token.gloss,
    pos: POS_LABELS[token.pos] ?? "other",
    features: formatFeatures(token.features),
    diacritized: token.diacritized,
    root: token.root ? [...token.root].join(" ") : "–",
    stem: token.stem,
    segments: token.segments.join("+"),
  };
  for (const [className, value] of Object.entries(fields)) {
    card.querySelector(`.${className}`).textContent = value;
  }
  card.querySelector(".pos").title = token.pos;
  if (!token.is_dialect) card.querySelector(".dialect-label").remove();
  if (isUncertain(token)) {
    addAlternatives(card, token);
  } else {
    card.querySelector("details").remove();
  }
  return card;
}

function addAlternatives(card, token) {
  card.classList.add("uncertain");
  card.querySelector("summary").textContent = token.known ? `${formatPercent(token.confidence)} sure` : "a guess";
  if (!token.known) card.title = "Not in the dictionary";
  for (const [lemma, probability] of [[token.lemma, token.confidence], ...token.alternatives]) {
    const percent = createElement("small", [formatPercent(probability)], { dir: "ltr" });
    card.querySelector(".alternatives").append(createElement("li", [createArabicSpan(lemma), percent]));
  }
  card.addEventListener("click", (event) => {
    if (!event.target.closest("details") && getSelection().isCollapsed) {
      card.querySelector("details").toggleAttribute("open");
    }
  });
}
