// Building the sheet. Text is only ever added as text.

const stock = document.querySelector("template#stock").content;

/** `onclick` and the like become listeners. Attributes and children that are false or missing are left out. */
export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export function present(children) {
  return children.flat(Infinity).filter(Boolean);
}

export function button(classes, onclick, ...children) {
  return h(`button${classes}`, { type: "button", onclick }, children);
}

export function heading(...children) {
  return h("h2.ask", { tabindex: -1 }, children);
}

/** A copy of something that the server drew: an icon, a die, or the citation of a rule. */
function stocked(name) {
  return stock.querySelector(`[data-stock="${CSS.escape(name)}"]`)?.firstElementChild.cloneNode(true);
}

export const icon = (name) => stocked(`icon ${name}`);

export function die(face, sides, needed) {
  const drawn = stocked(`d${sides} ${face ?? "?"}`) ?? h("b.die", {}, String(face ?? "?"));
  if (face !== null && needed != null) drawn.classList.add(face >= needed ? "hit" : "miss");
  return drawn;
}

export function citation({ rule, authority }) {
  const href = `${document.querySelector(".table").dataset.rules}#${rule}`;
  return h("span.citation", {}, h("a.rule", { href }, rule), " ", stocked(`authority ${authority}`));
}

export const verdictBadge = (verdict) => stocked(`verdict ${verdict}`);

export const verdictOf = (findings) => (findings.every((each) => each.authority === "assumed") ? "doubtful" : "illegal");
