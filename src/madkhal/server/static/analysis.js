const MIN_CONFIDENCE = 0.9;
const CONTEXT_RADIUS_TOKENS = 12;
const SENTENCE_END = /^[.!?؟…۔۝]+$/;

const isWord = (token) => /[\p{L}\p{N}]/u.test(token.text);
export const isArabic = (token) => /^\u0640*(?=\p{L})\p{Script=Arabic}/u.test(token.text);
export const isUncertain = (token) => isArabic(token) && (token.confidence < MIN_CONFIDENCE || !token.known);

// A `text` and the server's `tokens` for it.
export class Analysis {
  #codePoints; // the tokens' offsets count code points, not UTF-16 units

  constructor(text, tokens) {
    this.text = text;
    this.tokens = tokens;
    this.#codePoints = [...text];
    const wordIndexes = [...tokens.keys()].filter((index) => isArabic(tokens[index]));
    const indexesByLemma = Map.groupBy(wordIndexes, (index) => tokens[index].lemma);
    this.lemmas = [...indexesByLemma]
      .map(([lemma, indexes]) => ({ lemma, indexes, exampleIndex: this.#findTypicalIndex(indexes) }))
      .sort((first, second) => second.indexes.length - first.indexes.length);
  }

  // Returns the Arabic words, the line breaks, and the text between them, which stays together so that a
  // Latin phrase reads from left to right.
  getLayoutItems() {
    const items = [];
    for (const [index, token] of this.tokens.entries()) {
      const gap = this.#getGapBefore(index);
      if (gap.includes("\n")) items.push({ type: "line-break" });
      const previousItem = items.at(-1);
      if (isArabic(token)) {
        items.push({ type: "word", token });
      } else if (previousItem?.type === "plain-text") {
        previousItem.text += gap + token.text;
      } else {
        items.push({ type: "plain-text", text: token.text, isAfterArabic: previousItem?.type === "word" });
      }
    }
    return items;
  }

  // Returns the token at `index` with the text around it in its sentence.
  getContext(index) {
    let first = index;
    while (!this.#startsSentence(first) && index - first < CONTEXT_RADIUS_TOKENS) first--;
    let last = index;
    while (!this.#startsSentence(last + 1) && last - index < CONTEXT_RADIUS_TOKENS) last++;
    const token = this.tokens[index];
    const isStartCut = !this.#startsSentence(first);
    const isEndCut = !this.#startsSentence(last + 1);
    return {
      before: (isStartCut ? "… " : "") + this.#slice(this.tokens[first].start, token.start),
      word: token.text,
      after: this.#slice(token.end, this.tokens[last].end) + (isEndCut ? " …" : ""),
      isAfterArabic: first > 0 && isArabic(this.tokens[first - 1]) && !this.#getGapBefore(first).includes("\n"),
    };
  }

  // Returns the first of `indexes` whose token has their commonest POS and gloss.
  #findTypicalIndex(indexes) {
    const groups = Map.groupBy(indexes, (index) => `${this.tokens[index].pos} ${this.tokens[index].gloss}`);
    return [...groups.values()].sort((first, second) => second.length - first.length)[0][0];
  }

  #startsSentence(index) {
    if (index === 0 || index === this.tokens.length) return true;
    const gap = this.#getGapBefore(index);
    const isSeparate = gap !== "" || isWord(this.tokens[index]);
    return gap.includes("\n") || (isSeparate && SENTENCE_END.test(this.tokens[index - 1].text));
  }

  #getGapBefore(index) {
    return index === 0 ? "" : this.#slice(this.tokens[index - 1].end, this.tokens[index].start);
  }

  #slice(start, end) {
    return this.#codePoints.slice(start, end).join("");
  }
}
