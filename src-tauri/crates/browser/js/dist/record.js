// Built from src-tauri/crates/browser/js/src/mask/record.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // src-tauri/crates/browser/js/src/sent/notes.ts
  var { stringify } = JSON;
  var realm = Math.random().toString(36).slice(2);

  // src-tauri/crates/browser/js/src/bridge.ts
  var EDITING = "waymark:editing:";
  var EDITING_EVENTS = ["keydown", "paste", "beforeinput", "input", "focusout"];
  var { apply } = Reflect;
  var { createTreeWalker } = Document.prototype;
  var { nextNode } = TreeWalker.prototype;
  var { SHOW_ELEMENT } = NodeFilter;

  // src-tauri/crates/browser/js/src/shared.ts
  function shared(name, create) {
    const world = globalThis;
    const key = /* @__PURE__ */ Symbol.for(`waymark:${name}`);
    const value = world[key] ?? create();
    world[key] = value;
    return value;
  }

  // src-tauri/crates/browser/js/src/bar/input.ts
  var TYPES = `pointerdown pointermove pointerup mousedown mouseup click auxclick dblclick contextmenu touchstart
  touchend dragstart keydown keyup`.split(/\s+/);
  var guard = shared("barGuard", () => {
    const own = {
      taker: void 0,
      listener(event) {
        if (event.isTrusted) own.taker?.hear(event);
      }
    };
    return own;
  });

  // src-tauri/crates/browser/js/src/dom.ts
  var closedRoots = shared("closedRoots", () => /* @__PURE__ */ new WeakMap());
  var closedSlots = /* @__PURE__ */ new WeakMap();
  var hasMetShadow = false;
  function shadowOf(el) {
    const root = el.shadowRoot ?? closedRoots.get(el);
    hasMetShadow ||= root !== void 0;
    return root;
  }
  var readFirstChild = Object.getOwnPropertyDescriptor(Node.prototype, "firstChild")?.get;
  var readChildNodes = Object.getOwnPropertyDescriptor(Node.prototype, "childNodes")?.get;
  function parentOf(node) {
    const parent = node.assignedSlot ?? closedSlots.get(node) ?? node.parentNode;
    return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
  function closest(from, test) {
    let el = from;
    while (el && !test(el)) el = parentOf(el);
    return el;
  }
  function focusedElement() {
    let el = document.activeElement;
    for (let inner = el; inner; inner = shadowOf(inner)?.activeElement ?? null) el = inner;
    return el;
  }
  function attribute(el, name) {
    return el.getAttribute(name)?.trim() ?? "";
  }

  // src-tauri/crates/browser/js/src/see/roles.ts
  var ARIA_ROLES = new Map([
    ...["button", "link", "tab", "checkbox", "radio", "switch", "option", "slider", "menuitem", "treeitem"].map(
      (role) => [role, role]
    ),
    ["menuitemcheckbox", "checkbox"],
    ["menuitemradio", "radio"],
    ["combobox", "select"],
    ["textbox", "input"],
    ["searchbox", "input"],
    ["spinbutton", "input"]
  ]);
  function isEditor(el) {
    if (!(el instanceof HTMLElement) || !el.isContentEditable) return false;
    return el === document.body || el !== document.documentElement && !el.parentElement?.isContentEditable;
  }

  // src-tauri/crates/browser/js/src/text.ts
  var UNSEEN = /[\p{Co}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
  var UNPLAIN = /[^ -~]| {2}/;
  function collapse(text) {
    if (!UNPLAIN.test(text)) return text;
    return text.replace(UNSEEN, "").replace(/[\s\p{Cc}]+/gu, " ");
  }
  function tidy(text) {
    return collapse(text ?? "").trim();
  }

  // src-tauri/crates/browser/js/src/mask/fields.ts
  var NO_ENTRY = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;
  var signatures = shared("signatures", () => /* @__PURE__ */ new WeakMap());
  function entryOf(el) {
    if (el instanceof HTMLInputElement) return NO_ENTRY.test(el.type) ? null : el.value;
    if (el instanceof HTMLTextAreaElement || el instanceof HTMLSelectElement) return el.value;
    return isEditor(el) ? el.innerText.trim() : null;
  }
  function placeOf(el) {
    const parent = parentOf(el);
    return parent ? `${placeOf(parent)}/${[...el.parentNode?.children ?? []].indexOf(el)}` : "";
  }
  function signatureOf(el) {
    const label = () => tidy(el.labels?.[0]?.textContent);
    const called = () => attribute(el, "aria-label") || label() || attribute(el, "placeholder") || attribute(el, "id");
    const signature = signatures.get(el) ?? `${attribute(el, "name")}|${called() || placeOf(el)}`;
    signatures.set(el, signature);
    return signature;
  }

  // src-tauri/crates/browser/js/src/mask/record.ts
  function report(el, settled) {
    const value = entryOf(el)?.replace(/\p{Cs}/gu, "�");
    if (!value || typeof waymarkEdited !== "function") return;
    const chosen = el instanceof HTMLSelectElement;
    waymarkEdited(JSON.stringify({ field: signatureOf(el), name: attribute(el, "name"), value, chosen, settled }));
  }
  function reportWhatFollows(field) {
    const inputs = field.getRootNode().querySelectorAll("input");
    const before = new Map([field, ...inputs].map((el) => [el, entryOf(el)]));
    setTimeout(() => {
      for (const [el, entry] of before) if (entryOf(el) !== entry) report(el, false);
    });
  }
  function notice(type, target) {
    const isField = (el) => entryOf(el) !== null;
    const field = closest(target instanceof Element ? target : null, isField) ?? closest(focusedElement(), isField);
    if (!field) return;
    if (type === "focusout") {
      report(field, true);
      setTimeout(() => report(field, true));
      return;
    }
    if (type === "input") report(field, false);
    reportWhatFollows(field);
  }
  var listener = shared("recorder", () => (event) => {
    if (event.type.startsWith(EDITING)) notice(event.type.slice(EDITING.length), event.submitter);
    else notice(event.key === "Enter" ? "focusout" : event.type, event.composedPath()[0]);
  });
  for (const type of EDITING_EVENTS) {
    addEventListener(type, listener, true);
    addEventListener(EDITING + type, listener);
  }
})();
