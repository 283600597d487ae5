/**
 * Give an element this markup, touching only what differs. A step changes little of a board, and styling,
 * laying out and painting all of it again would take most of the time allowed for a key press.
 */
export function patch(element, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  patchChildren(element, wanted.content);
}

function patchChildren(parent, wanted) {
  const [olds, news] = [[...parent.childNodes], [...wanted.childNodes]];
  // Matching from the end first keeps a node that is added or removed from disturbing all that follow it.
  let tail = null;
  while (olds.length && news.length && olds.at(-1).isEqualNode(news.at(-1))) {
    tail = olds.pop();
    news.pop();
  }
  for (const [index, node] of news.entries()) {
    if (index < olds.length) patchNode(olds[index], node);
    else parent.insertBefore(node, tail);
  }
  for (const node of olds.slice(news.length)) node.remove();
}

function patchNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (node.nodeType !== Node.ELEMENT_NODE || node.nodeName !== wanted.nodeName) return node.replaceWith(wanted);
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
}
