import { formatCount, formatNumber } from "./dom.js";

const PAGE_SIZE = 500;

// Renders a long list into `section` a page at a time. The position counts the items that `isCounted` accepts.
export class Paginator {
  #container;
  #position;
  #button;
  #options;
  #items = [];
  #renderedCount = 0;

  constructor(section, { createItem, noun, isCounted = () => true }) {
    this.#container = section.querySelector(".items");
    this.#position = section.querySelector(".pagination .position");
    this.#button = section.querySelector(".pagination button");
    this.#options = { createItem, noun, isCounted };
    this.#button.addEventListener("click", () => this.#showNextPage());
  }

  setItems(items) {
    this.#items = items;
    this.#renderedCount = 0;
    this.#container.replaceChildren();
    this.#renderPage();
  }

  // The focus moves to the first new item, so that Tab and a screen reader continue from there.
  #showNextPage() {
    const [firstElement] = this.#renderPage();
    firstElement.tabIndex = -1;
    firstElement.focus();
  }

  #renderPage() {
    const { createItem, noun, isCounted } = this.#options;
    const elements = this.#items.slice(this.#renderedCount, this.#renderedCount + PAGE_SIZE).map(createItem);
    this.#container.append(...elements);
    this.#renderedCount += elements.length;
    const shownCount = this.#items.slice(0, this.#renderedCount).filter(isCounted).length;
    const totalCount = this.#items.filter(isCounted).length;
    this.#position.textContent = `Showing ${formatNumber(shownCount)} of ${formatCount(totalCount, noun)}`;
    this.#position.hidden = this.#items.length <= PAGE_SIZE;
    this.#button.hidden = this.#renderedCount === this.#items.length;
    return elements;
  }
}
