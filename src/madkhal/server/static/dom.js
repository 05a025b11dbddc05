// The user's text reaches the page only through textContent and append, so markup in it stays text.

export const getElement = (id) => document.getElementById(id);
export const formatNumber = (number) => number.toLocaleString("en");
export const formatCount = (count, noun) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

export function createElement(tagName, children, properties = {}) {
  const element = Object.assign(document.createElement(tagName), properties);
  element.append(...children);
  return element;
}

export const createArabicSpan = (text) => createElement("bdi", [text], { lang: "ar" });
