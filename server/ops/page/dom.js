// Builds and updates elements. What the server sends only ever becomes text nodes and attributes.

/** @typedef {Node | string | false | undefined} Child */

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(id: string) => HTMLInputElement | HTMLSelectElement} */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(children: Child[]) => Node[]} */
const nodesOf = (children) =>
  children.flatMap((child) => !child ? [] : [typeof child === "string" ? new Text(child) : child]);

/** `attributes` may be just the class.
 * @type {(tag: string, attributes: string | Record<string, string>, ...children: Child[]) => HTMLElement} */
export const make = (tag, attributes, ...children) => {
  const element = document.createElement(tag);
  if (typeof attributes !== "string") {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  } else if (attributes !== "") {
    element.className = attributes;
  }
  element.append(...nodesOf(children));
  return element;
};

/** @type {(text: string) => HTMLElement} */
export const placeholder = (text) => make("p", { class: "empty", "data-key": "empty" }, text);

/** @type {(node: Node) => string} */
const keyOf = (node) => `${node.nodeName} ${node instanceof HTMLElement && node.dataset.key}`;

/** @type {(old: Node, wanted: Node) => void} */
const update = (old, wanted) => {
  if (old.isEqualNode(wanted)) return;
  if (old instanceof Element && wanted instanceof Element) {
    for (const name of old.getAttributeNames()) {
      if (!wanted.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) old.setAttribute(name, value);
    fill(old, ...wanted.childNodes);
  } else {
    old.nodeValue = wanted.nodeValue;
  }
};

/** Changes only what differs, so that focus, selections and open menus survive a refresh.
 * Children are matched by tag and `data-key`, and then in order.
 * @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const old of parent.childNodes) unused.set(keyOf(old), [...unused.get(keyOf(old)) ?? [], old]);
  const nodes = nodesOf(children).map((wanted) => {
    const old = unused.get(keyOf(wanted))?.shift();
    if (old) update(old, wanted);
    return old ?? wanted;
  });
  for (const old of [...unused.values()].flat()) old.remove();
  nodes.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
};

/** @type {(value: string, label: string) => HTMLElement} */
export const option = (value, label) => make("option", { value, "data-key": value }, label);

/** @type {(id: string, value: string) => void} */
export const setValue = (id, value) => {
  if (field(id).value !== value) field(id).value = value;
};
