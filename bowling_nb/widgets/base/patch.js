// Changes only what differs, so that news never takes away a press, the focus or an open list.

/**
 * @param {Element} slot
 * @param {string} html
 */
export function patch(slot, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(slot, template.content);
}

/** @param {any} node What tells it from its neighbours, wherever it moves to. */
function keyOf(node) {
  const { key, pupil, action } = node.dataset ?? {};
  return [node.nodeName, key, pupil, action, action && node.value, node.name].join();
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of old.childNodes) {
    if (!spare.get(keyOf(node))?.push(node)) spare.set(keyOf(node), [node]);
  }
  const twins = wanted.map((node) => spare.get(keyOf(node))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  let next = old.firstChild;
  wanted.forEach((node, at) => {
    const twin = twins[at];
    if (twin && twin === next) next = twin.nextSibling;
    else old.insertBefore(twin ?? node, next);
    if (twin && !twin.isEqualNode(node)) patchNode(twin, node);
  });
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function patchNode(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    const usersOwn = ["open", "data-sent", "data-lm-suppress-shortcuts"].includes(name);
    if (!usersOwn && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}
