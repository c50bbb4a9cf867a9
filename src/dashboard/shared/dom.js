// Builds the page. Text only ever becomes a text node or an attribute, and never markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false | undefined} Child */

/** @template {Element} T @param {T} element @param {Attributes} attributes @param {Child[]} children */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== undefined && value !== false)
      element.setAttribute(name, value === true ? '' : String(value));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function fieldById(id) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof Element ? node.getAttribute('data-key') : null;
}

/** @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames())
    if (name !== 'open' && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  render(old, [...fresh.childNodes]);
}

/**
 * Gives `parent` these children by changing those it has, so that focus, selected text and open
 * details outlive an update. A child with a data-key is matched by it, and others by their order.
 * @param {Element} parent @param {Child[]} children
 */
function render(parent, children) {
  const fresh = [...furnish(document.createElement('div'), {}, children).childNodes];
  const keyed = new Map([...parent.childNodes].map((node) => [keyOf(node), node]));
  const plain = [...parent.childNodes].filter((node) => keyOf(node) === null);
  const wanted = fresh.map((node) => {
    const key = keyOf(node);
    const old = key === null ? plain.shift() : keyed.get(key);
    keyed.delete(key);
    if (old?.nodeName !== node.nodeName) return node;
    patch(old, node);
    return old;
  });
  const kept = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {string} id @param {[string, string][]} choices values and labels @param {string} chosen */
function renderChoices(id, choices, chosen) {
  const select = fieldById(id);
  render(
    select,
    choices.map(([value, label]) => html('option', { value, 'data-key': value }, label)),
  );
  if (select.value !== chosen) select.value = chosen;
}

/**
 * Handles clicks on whatever within `root` has the attribute, now or after any `render`.
 * @param {Element} root @param {string} attribute @param {(value: string) => void} handle
 */
function onClick(root, attribute, handle) {
  root.addEventListener('click', ({ target }) => {
    const hit = target instanceof Element && target.closest(`[${attribute}]`);
    if (hit) handle(hit.getAttribute(attribute) ?? '');
  });
}

/** For news that may move the page: a control that moves before it is let go gets no click. @param {() => void} draw */
function whenNothingIsPressed(draw) {
  if (document.querySelector(':is(button, summary, label, [data-row]):active'))
    requestAnimationFrame(() => whenNothingIsPressed(draw));
  else draw();
}

/** @param {string} id @param {(value: string) => void} handle */
function onInput(id, handle) {
  byId(id).addEventListener('input', () => handle(fieldById(id).value));
}

/** @param {string} attribute @param {string[][]} buttons each a value, a face and a name */
function toolButtons(attribute, buttons) {
  const made = buttons.map(([value, face, name]) =>
    html('button', { [attribute]: value, 'aria-label': name, title: name }, face),
  );
  return html('div', { class: 'tools' }, ...made);
}

/** @param {Child[]} children */
function note(...children) {
  return html('p', { class: 'note' }, ...children);
}

/** A config key, which may break after its dots, and is selected whole by a click. @param {string} key */
function configKey(key) {
  const parts = key.split(/(?<=\.)/).flatMap((part) => [part, html('wbr')]);
  return Boolean(key) && html('code', { class: 'key' }, ...parts);
}
