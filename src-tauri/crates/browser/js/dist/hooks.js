// Built from src-tauri/crates/browser/js/src/hooks.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // src-tauri/crates/browser/js/src/sent/notes.ts
  var LONGEST_BODY = 65536;
  var { stringify } = JSON;
  var realm = Math.random().toString(36).slice(2);
  var tokens = 0;
  var newToken = () => `${realm}${++tokens}`;
  var written = (note2) => stringify(note2, (_, value) => typeof value === "string" ? value.replace(/\p{Cs}/gu, "�") : value);
  function quietly(work) {
    try {
      return work();
    } catch {
      return void 0;
    }
  }

  // src-tauri/crates/browser/js/src/bridge.ts
  var ASK = "waymark:ask";
  var ASK_RUN = "waymark:ask-run";
  var ANSWER = "waymark:answer";
  var NOTE = "waymark:note";
  var EDITING = "waymark:editing:";
  var EDITING_EVENTS = ["keydown", "paste", "beforeinput", "input", "focusout"];
  var CHOOSING = "waymark:choosing";
  var Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 };
  var CAUSED_BY_ACTION = -1;
  var RUN = 32;
  var { apply } = Reflect;
  var { createTreeWalker } = Document.prototype;
  var { nextNode } = TreeWalker.prototype;
  var { SHOW_ELEMENT } = NodeFilter;
  function visitRun(first, visitor) {
    const walker = apply(createTreeWalker, document, [document, SHOW_ELEMENT]);
    walker.currentNode = first;
    for (let el = first, count = 0; el && count < RUN; el = apply(nextNode, walker, []), count++) {
      visitor(el);
    }
  }

  // src-tauri/crates/browser/js/src/wrap.ts
  var handlers = [];
  function unwrapAll() {
    for (const handler of handlers.splice(0)) delete handler.apply;
  }
  function wrap(owner, name, around) {
    const methods = owner;
    const handler = { apply: around };
    handlers.push(handler);
    methods[name] = new Proxy(methods[name], handler);
  }

  // src-tauri/crates/browser/js/src/handouts/frames.ts
  var FRAME_MARK = "data-waymark-frame";
  var REQUEST = "waymark:print:";
  function askToPrint(frame) {
    const token = newToken();
    frame.postMessage(REQUEST + token, "*");
    return token;
  }
  function whenAskedToPrint(answer) {
    if (window === top) return;
    const hear2 = (event) => {
      if (typeof event.data !== "string" || !event.data.startsWith(REQUEST)) return;
      event.stopImmediatePropagation();
      answer(event.data.slice(REQUEST.length));
    };
    addEventListener("message", hear2, true);
  }

  // src-tauri/crates/browser/js/src/handouts/secret.ts
  var SECRET_QUERY = "waymark:secret";
  var holdsSecret = (el) => !el.dispatchEvent(new Event(SECRET_QUERY, { cancelable: true }));

  // src-tauri/crates/browser/js/src/handouts/markup.ts
  var LEFT_OUT = /^(script|noscript|template|meta|base|embed|object|source)$/;
  var EMPTY = /^(area|br|col|hr|img|input|link|track|wbr)$/;
  var HIDDEN = "••••••";
  var shadowRoots = /* @__PURE__ */ new WeakMap();
  var escaped = (text) => text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
  var rulesOf = (sheet) => [...sheet?.cssRules ?? []].map((rule) => rule.cssText).join("\n");
  var styleText = (css) => css.replaceAll("</", "<\\/");
  var tokenFor;
  function markupOf(page, tokens2) {
    tokenFor = tokens2;
    return `${page.compatMode === "CSS1Compat" ? "<!doctype html>" : ""}<base href="${escaped(page.baseURI)}">${tree(page)}`;
  }
  function tree(root) {
    return inside(root) + root.adoptedStyleSheets.map((sheet) => `<style>${styleText(rulesOf(sheet))}</style>`).join("");
  }
  var inside = (parent) => [...parent.childNodes].map(written2).join("");
  var shadow = (root) => root ? `<template shadowrootmode="open">${tree(root)}</template>` : "";
  function written2(node) {
    if (node.nodeType === Node.TEXT_NODE) return escaped(node.nodeValue ?? "");
    if (node.nodeType !== Node.ELEMENT_NODE || LEFT_OUT.test(node.localName)) return "";
    const el = node;
    const { tag = el.localName, content, ...state } = liveState(el);
    const all = { ...Object.fromEntries([...el.attributes].map((it) => [it.name, it.value])), ...state };
    const attributes = Object.entries(all).map(
      ([key, value]) => value === false ? "" : ` ${key}="${escaped(`${value}`)}"`
    );
    const start = `<${tag}${attributes.join("")}>`;
    return EMPTY.test(tag) ? start : `${start}${content ?? shadow(shadowRoots.get(el) ?? el.shadowRoot) + inside(el)}</${tag}>`;
  }
  function liveState(el) {
    const field = el;
    switch (el.localName) {
      case "input":
        return { value: field.type === "password" || holdsSecret(el) ? HIDDEN : field.value, checked: field.checked };
      case "textarea":
        return { content: holdsSecret(el) ? HIDDEN : escaped(field.value) };
      case "option":
        return { selected: el.selected };
      case "style":
        return { content: styleText(el.textContent.trim() || rulesOf(el.sheet)) };
      case "link":
        return { href: el.href };
      case "img":
        return { src: el.currentSrc || field.src, srcset: false, loading: false };
      case "canvas":
        return { tag: "img", src: pictureOf(el) };
      case "frameset":
        return { tag: "div" };
      case "frame":
      case "iframe":
        return { tag: "div", content: "", ...el.checkVisibility() && framed(el) };
      default:
        return el.isContentEditable && holdsSecret(el) ? { content: HIDDEN } : {};
    }
  }
  function framed({ contentDocument, contentWindow, clientWidth, clientHeight }) {
    if (contentDocument) return { content: shadow(contentDocument) };
    const isDrawn = contentWindow && clientWidth * clientHeight > 1;
    return { [FRAME_MARK]: isDrawn && tokenFor?.(contentWindow) || false };
  }
  function pictureOf(canvas) {
    try {
      return canvas.toDataURL();
    } catch {
      return false;
    }
  }

  // src-tauri/crates/browser/js/src/handouts/pasting.ts
  var OFFER_LIFE_MS = 2e3;
  var { apply: apply2 } = Reflect;
  var now = performance.now.bind(performance);
  function answerPastes() {
    if (!globalThis.Clipboard) return;
    let offer = { text: "", until: 0 };
    const note2 = ({ isTrusted, clipboardData }) => {
      offer = { text: clipboardData?.getData("text/plain") ?? "", until: isTrusted ? 0 : now() + OFFER_LIFE_MS };
    };
    addEventListener("paste", note2, true);
    const answer = (name, from) => wrap(
      Clipboard.prototype,
      name,
      (call, self, args) => now() < offer.until ? Promise.resolve(from(offer.text)) : apply2(call, self, args)
    );
    answer("readText", String);
    answer("read", (text) => [new ClipboardItem({ "text/plain": new Blob([text], { type: "text/plain" }) })]);
  }

  // src-tauri/crates/browser/js/src/handouts/hooks.ts
  var MARK = "waymark:handout:";
  var LONGEST_COPY = 2e4;
  var PDF = "application/pdf";
  var PDF_LIFE_MS = 6e4;
  var { apply: apply3 } = Reflect;
  var { debug } = console;
  var later = setTimeout.bind(window);
  var tell = (handout) => debug(MARK + written(handout));
  function watchHandouts() {
    wrap(Element.prototype, "attachShadow", (call, self, args) => {
      const root = apply3(call, self, args);
      shadowRoots.set(self, root);
      return root;
    });
    wrap(window, "print", printWhenParsed);
    wrap(window, "close", (call, self, args) => {
      if (postponed) void postponed.then(() => apply3(call, self, args));
      else apply3(call, self, args);
    });
    whenAskedToPrint((token) => {
      const html = quietly(() => markupOf(document)) ?? "";
      tell({ about: "framed", token, html, width: innerWidth, height: innerHeight });
    });
    watchCommands();
    watchClipboard();
    answerPastes();
    watchPdfs();
  }
  var isPrinting = false;
  var postponed;
  function printNow() {
    if (isPrinting || document.contentType === PDF) return;
    isPrinting = true;
    dispatchEvent(new Event("beforeprint"));
    const frames = [];
    const ask = (frame) => {
      const token = askToPrint(frame);
      frames.push(token);
      return token;
    };
    tell({ about: "printed", title: document.title, html: quietly(() => markupOf(document, ask)) ?? "", frames });
    dispatchEvent(new Event("afterprint"));
    isPrinting = false;
  }
  function printWhenParsed() {
    if (!document.currentScript || document.readyState !== "loading") {
      printNow();
      return;
    }
    postponed ??= new Promise((loaded) => addEventListener("load", loaded, { once: true })).then(() => {
      postponed = void 0;
      printNow();
    });
  }
  function tellCopied(text) {
    if (text) tell({ about: "copied", text: text.slice(0, LONGEST_COPY) });
  }
  function selectedText() {
    let el = document.activeElement;
    while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
    if (el && (holdsSecret(el) || el.matches("[type=password]"))) return "";
    const { value, selectionStart, selectionEnd } = el ?? {};
    return value?.slice?.(selectionStart ?? 0, selectionEnd ?? 0) || String(getSelection() ?? "");
  }
  function watchCommands() {
    let given = "";
    wrap(DataTransfer.prototype, "setData", (call, self, args) => {
      if (!given || /^text(\/plain)?$/i.test(String(args[0]))) given = String(args[1]);
      return apply3(call, self, args);
    });
    wrap(Document.prototype, "execCommand", (call, self, args) => {
      const command = String(args[0]).toLowerCase();
      if (command === "print") {
        printWhenParsed();
        return true;
      }
      if (command !== "copy" && command !== "cut") return apply3(call, self, args);
      given = "";
      const selected = quietly(selectedText) ?? "";
      const isDone = apply3(call, self, args);
      if (isDone) tellCopied(given || selected);
      return isDone;
    });
  }
  function watchClipboard() {
    if (!globalThis.Clipboard) return;
    const watch = (name, textOf2) => wrap(Clipboard.prototype, name, (call, self, args) => {
      const writing = apply3(call, self, args);
      writing.then(async () => tellCopied(await textOf2(args[0]))).catch(() => {
      });
      return writing;
    });
    watch("writeText", String);
    watch("write", async ([item]) => {
      const type = ["text/plain", "text/html"].find((it) => item?.types.includes(it));
      return item && type ? (await item.getType(type)).text() : "";
    });
  }
  function watchPdfs() {
    const made = /* @__PURE__ */ new Set();
    wrap(URL, "createObjectURL", (call, self, args) => {
      const url = apply3(call, self, args);
      if (args[0].type === PDF) made.add(url);
      return url;
    });
    wrap(URL, "revokeObjectURL", (call, self, args) => {
      const revoke = () => {
        made.delete(args[0]);
        apply3(call, self, args);
      };
      if (made.has(args[0])) later(revoke, PDF_LIFE_MS);
      else revoke();
    });
    globalThis.navigation?.addEventListener("navigate", (event) => {
      const { destination, downloadRequest } = event;
      const [url = ""] = destination.url.split("#");
      if (window !== top || downloadRequest !== null || !event.cancelable || !made.has(url)) return;
      event.preventDefault();
      later(() => download(url));
    });
    addEventListener("DOMContentLoaded", saveIfPdf);
  }
  function saveIfPdf(event) {
    if (document.contentType !== PDF) return;
    event.stopImmediatePropagation();
    download(location.href);
  }
  var download = (href) => Object.assign(document.createElement("a"), { href, download: "" }).click();

  // src-tauri/crates/browser/js/src/sent/queue.ts
  var RULING = "waymark:ruling";
  var { apply: apply4 } = Reflect;
  var { addEventListener: listenTo } = EventTarget.prototype;
  var queues = /* @__PURE__ */ new Map();
  var isOn = false;
  var isHolding = () => isOn;
  var hasQueue = (socket) => queues.has(socket);
  function enqueue(socket, run, token) {
    queues.set(socket, [...queues.get(socket) ?? [], { token, run }]);
    hearRulings();
  }
  function hearRulings() {
    apply4(listenTo, globalThis, [RULING, hear]);
  }
  function hear(event) {
    const word = String(event.detail);
    isOn ||= word === "hold";
    queues.forEach((queue, socket) => {
      const turn = queue.find(({ token }) => token === word.slice(1));
      if (turn) [turn.token, turn.run] = [void 0, word.startsWith("+") ? turn.run : void 0];
      while (queue[0] && queue[0].token === void 0) queue.shift()?.run?.();
      if (queue.length === 0) queues.delete(socket);
    });
  }

  // src-tauri/crates/browser/js/src/sent/requests.ts
  var { apply: apply5 } = Reflect;
  var { addEventListener: listenTo2 } = EventTarget.prototype;
  var { then } = Promise.prototype;
  var READING_MS = 500;
  var MOST_UNANSWERED = 200;
  function textOf(body) {
    if (typeof body === "string" || body instanceof URLSearchParams) return String(body).slice(0, LONGEST_BODY);
    if (body instanceof FormData) {
      const pairs = [];
      body.forEach((value, name) => {
        pairs.push([name, typeof value === "string" ? value : value.name]);
      });
      return textOf(new URLSearchParams(pairs));
    }
    if (body instanceof ArrayBuffer) return textOf(new Uint8Array(body));
    if (!ArrayBuffer.isView(body)) return null;
    const start = new Uint8Array(body.buffer, body.byteOffset, Math.min(body.byteLength, LONGEST_BODY));
    return new TextDecoder().decode(start);
  }
  async function startOf(copy) {
    const [reader, decoder] = [copy.body?.getReader(), new TextDecoder()];
    const stop = () => void reader?.cancel().catch(() => {
    });
    AbortSignal.timeout(READING_MS).onabort = stop;
    let text = "";
    while (reader && text.length < LONGEST_BODY) {
      const part = await reader.read().catch(() => void 0);
      if (!part?.value) break;
      text += decoder.decode(part.value, { stream: true });
    }
    stop();
    return text.slice(0, LONGEST_BODY);
  }
  function watchRequests({ origin: origin2, tell: tell2 }) {
    function announce(verb, address, body, isBlind = false) {
      const [method, { deed: deed2, isSequel }] = [String(verb).toUpperCase(), origin2()];
      if (method === "GET" && (!deed2 || isSequel)) return void 0;
      const url = new URL(String(address), globalThis.document?.baseURI ?? location.href);
      url.hash = "";
      const token = newToken();
      tell2({ about: "request", token, method, url: url.href, deed: deed2, is_blind: isBlind, body: textOf(body) });
      return token;
    }
    const answer = (token, body) => tell2({ about: "answer", token, body });
    wrap(globalThis, "fetch", (call, self, args) => {
      const [input, init] = args;
      const request = input instanceof Request ? input : void 0;
      const token = quietly(
        () => announce(init?.method ?? request?.method ?? "GET", request?.url ?? input, init?.body, init?.mode === "no-cors")
      );
      const promise = apply5(call, self, args);
      if (!token) return promise;
      const read = (response) => {
        quietly(() => startOf(response.clone()).then((body) => answer(token, body)));
        return response;
      };
      return apply5(then, promise, [read]);
    });
    if (globalThis.Navigator) {
      wrap(Navigator.prototype, "sendBeacon", (call, self, args) => {
        quietly(() => announce("POST", args[0], args[1], true));
        return apply5(call, self, args);
      });
    }
    const opened = /* @__PURE__ */ new WeakMap();
    wrap(XMLHttpRequest.prototype, "open", (call, self, args) => {
      quietly(() => opened.set(self, args));
      return apply5(call, self, args);
    });
    wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
      const request = self;
      const [method, url] = opened.get(request) ?? [];
      const token = quietly(() => announce(method, url, args[0]));
      const read = () => {
        const body = request.responseType === "json" ? JSON.stringify(request.response) : request.response;
        answer(token ?? "", textOf(body) ?? "");
      };
      if (token) apply5(listenTo2, request, ["load", () => quietly(read), { once: true, capture: true }]);
      return apply5(call, self, args);
    });
    const unanswered = /* @__PURE__ */ new WeakMap();
    function hear2({ data }) {
      const waiting = unanswered.get(this) ?? [];
      const body = waiting.length > 0 ? textOf(data) ?? "" : "";
      if (isHeartbeat(body)) return;
      const id = idIn(body);
      const paired = waiting.findIndex((sent) => id !== void 0 && sent.id === id);
      const at = paired >= 0 ? paired : waiting.findIndex((sent) => id === void 0 || sent.id === void 0);
      if (at >= 0) for (const { token } of waiting.splice(at, 1)) answer(token, body);
    }
    wrap(WebSocket.prototype, "send", (call, self, args) => {
      const [socket, body, token] = [self, quietly(() => textOf(args[0])) ?? null, newToken()];
      if (socket.readyState !== WebSocket.OPEN || body !== null && isHeartbeat(body)) return apply5(call, self, args);
      const { deed: deed2 } = origin2();
      const waits = isHolding() && deed2 !== 0;
      const send2 = (data) => {
        apply5(call, socket, [data]);
        const waiting = (unanswered.get(socket) ?? []).slice(0, MOST_UNANSWERED);
        unanswered.set(socket, [{ token, id: idIn(body ?? "") }, ...waiting]);
        apply5(listenTo2, socket, ["message", hear2, true]);
      };
      if (waits || hasQueue(socket)) {
        const copy = quietly(() => structuredClone(args[0])) ?? String(args[0]);
        enqueue(socket, () => send2(copy), waits ? token : void 0);
      } else send2(args[0]);
      quietly(() => tell2({ about: "message", token, url: socket.url, deed: deed2, body: body ?? "", waits }));
      return void 0;
    });
    wrap(WebSocket.prototype, "close", (call, self, args) => {
      const close = () => void apply5(call, self, args);
      return hasQueue(self) ? enqueue(self, close) : close();
    });
    quietly(hearRulings);
  }
  var isHeartbeat = (body) => body.length < 80 && /^\W*\d*\W*$|\b(p[io]ng|heartbeat|keep-?alive)\b/i.test(body);
  var idIn = (body) => /"(?:id|ref|(?:request|msg|message|invocation)_?id)"\s*:\s*"?([\w-]+)/i.exec(body)?.[1];

  // src-tauri/crates/browser/js/src/sent/stores.ts
  var { apply: apply6 } = Reflect;
  var { stringify: stringify2 } = JSON;
  var MARGIN = 2e3;
  function narrowed(before, after) {
    const shorter = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head] === after[head]) head += 1;
    while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail += 1;
    const start = Math.max(head - MARGIN, 0);
    return [before, after].map((text) => text.slice(start, Math.min(text.length - tail + MARGIN, start + LONGEST_BODY)));
  }
  function tellChange({ origin: origin2, tell: tell2 }, url, was, is, removes) {
    const { deed: deed2, isSequel } = origin2();
    const [before, after] = narrowed(was, is);
    if (!isSequel) tell2({ about: "stored", url, deed: deed2, before, after, removes });
  }
  function watchDatabases(reporter2) {
    const watch = (owner, names, storeOf) => {
      for (const name of names) {
        wrap(owner, name, (call, self, args) => {
          const request = apply6(call, self, args);
          quietly(() => {
            const store = storeOf(self);
            const url = `indexedDB:${store.transaction.db.name}/${store.name}`;
            tellChange(reporter2, url, "", stringify2(args[0]) ?? "", name === "delete" || name === "clear");
          });
          return request;
        });
      }
    };
    watch(IDBObjectStore.prototype, ["add", "put", "delete", "clear"], (store) => store);
    watch(
      IDBCursor.prototype,
      ["update", "delete"],
      ({ source }) => source instanceof IDBIndex ? source.objectStore : source
    );
  }
  function watchLocalStorage(reporter2) {
    const { getItem } = Storage.prototype;
    const read = (key) => apply6(getItem, localStorage, [key]);
    let known;
    function notice(key, was) {
      const is = read(key);
      known?.set(key, is);
      if (is !== was) tellChange(reporter2, `localStorage:${key}`, was ?? "", is ?? "", is === null);
    }
    for (const name of ["setItem", "removeItem", "clear"]) {
      wrap(Storage.prototype, name, (call, self, args) => {
        const held = quietly(() => {
          const keys = self !== localStorage ? [] : name === "clear" ? Object.keys(localStorage) : [String(args[0])];
          return keys.map((key) => [key, read(key)]);
        });
        const result = apply6(call, self, args);
        for (const [key, was] of held ?? []) quietly(() => notice(key, was));
        return result;
      });
    }
    addEventListener("storage", ({ key, storageArea }) => {
      if (key !== null && storageArea === localStorage) known?.set(key, read(key));
    });
    return {
      remember() {
        known = quietly(() => new Map(Object.keys(localStorage).map((key) => [key, read(key)])));
      },
      compare() {
        const before = known;
        known = void 0;
        if (!before) return;
        for (const key of /* @__PURE__ */ new Set([...before.keys(), ...Object.keys(localStorage)])) notice(key, before.get(key) ?? null);
      }
    };
  }

  // src-tauri/crates/browser/js/src/sent/lineage.ts
  var OWN = { deed: 0, isSequel: false, reach: 0 };
  var REACH = 40;
  var SLOW_MS = 500;
  var SLOW_COST = 10;
  var LONGEST_DELAY_MS = 3e4;
  var lineageOf = (deed2) => ({ deed: deed2, isSequel: false, reach: REACH });
  function afterAnswer(lineage2) {
    return lineage2?.deed ? { ...lineage2.heir ?? lineage2, isSequel: true } : lineage2;
  }
  function afterTimer(lineage2, delay, repeats) {
    const isSlow = delay >= SLOW_MS;
    if (!lineage2?.deed || delay > LONGEST_DELAY_MS || repeats && isSlow) return isSlow ? OWN : void 0;
    const reach = lineage2.reach - (isSlow ? SLOW_COST : 1);
    return reach > 0 && !(isSlow && lineage2.isSequel) ? { ...lineage2, reach } : void 0;
  }

  // src-tauri/crates/browser/js/src/watch/causes.ts
  var { apply: apply7 } = Reflect;
  var { max } = Math;
  var now2 = performance.now.bind(performance);
  var Channel = MessageChannel;
  var IDLE = { rounds: 3, ms: 300 };
  var action = 1;
  var armedUntil = now2() + 15e3;
  var lastInput = 0;
  var timers = /* @__PURE__ */ new Map();
  var firing;
  var idleTimers = /* @__PURE__ */ new Map();
  var running = 0;
  var lineage;
  var deed = 0;
  var edits = /* @__PURE__ */ new WeakMap();
  var entries = 0;
  var outbox;
  var isArmed = () => now2() < armedUntil;
  var cause = () => running;
  var origin = () => ({ deed: deed && (lineage?.deed ?? null), isSequel: lineage?.isSequel ?? false });
  function enter(reason, from) {
    [running, lineage] = [reason, from];
    entries += 1;
    if (!outbox) {
      const { port1, port2 } = new Channel();
      port1.onmessage = leave;
      outbox = port2;
    }
    outbox.postMessage(entries);
  }
  function leave({ data }) {
    if (data === entries) outbox?.postMessage(-data);
    else if (data === -entries) [running, lineage] = [0, void 0];
  }
  function arm(number) {
    [deed, lineage] = [number, void 0];
    action += 1;
    armedUntil = now2() + 6e4;
    running = 0;
    lastInput = 0;
  }
  function rest() {
    armedUntil = 0;
    running = 0;
  }
  var targetOf = (event) => event.composedPath()[0] ?? window;
  function lineageAt(field) {
    return { ...lineageOf(edits.get(field) ?? deed), heir: lineageOf(deed) };
  }
  function noteInput(event) {
    if (!isArmed()) return;
    lastInput = now2();
    if (event.type === "input") edits.set(targetOf(event), deed);
    enter(CAUSED_BY_ACTION, event.type === "change" ? lineageAt(targetOf(event)) : lineageOf(deed));
  }
  function noteLeaving(event) {
    const field = targetOf(event);
    if (isArmed() && edits.has(field)) enter(running, lineageAt(field));
    if (event.type === "focusout") edits.delete(field);
  }
  var resume = (owner, period, from) => enter(owner === action && isArmed() ? CAUSED_BY_ACTION : max(period, 1), from);
  function carryCause() {
    const [reason, owner, from] = [running, action, afterAnswer(lineage)];
    return reason === CAUSED_BY_ACTION ? () => resume(owner, 1, from) : () => enter(reason, from);
  }
  function belongsToAction(callback, delay) {
    if (running === CAUSED_BY_ACTION) return true;
    const signature = `${delay} ${callback.name}`;
    const repeats = idleTimers.get(signature) ?? 0;
    if (isArmed()) return running === 0 && repeats < 2;
    if (idleTimers.size < 500) idleTimers.set(signature, repeats + 1);
    return false;
  }
  function schedule(set, self, args, kind) {
    const callback = args[0];
    if (typeof callback !== "function") return apply7(set, self, args);
    const delay = kind === "frame" ? 17 : Number(args[1]) || 0;
    const owner = belongsToAction(callback, delay) ? action : 0;
    const parent = lineage ?? (owner && lastInput ? lineageOf(deed) : void 0);
    const round = firing?.delay === delay ? firing.round + 1 : 0;
    const timer = { delay, since: now2(), owner, round, lineage: afterTimer(parent, delay, kind === "repeat") };
    args[0] = function(...given) {
      if (kind === "once") timers.delete(id);
      timer.since = now2();
      timer.owner = 0;
      resume(owner, delay, timer.lineage);
      timer.lineage = void 0;
      firing = timer;
      try {
        return apply7(callback, this, given);
      } finally {
        firing = void 0;
      }
    };
    const id = apply7(set, self, args);
    if (kind !== "frame") timers.set(id, timer);
    return id;
  }
  function cancel(id) {
    timers.delete(id);
  }
  function countOwed(withinMs) {
    let count = 0;
    timers.forEach(({ delay, since, lineage: lineage2 }) => {
      if (lineage2?.deed && !lineage2.isSequel && since + delay - now2() <= withinMs) count += 1;
    });
    return count;
  }
  function countTimers(longestDelay, older, quietMs = 0) {
    let count = 0;
    timers.forEach(({ delay, since, owner, round }) => {
      if (round >= IDLE.rounds && quietMs > max(IDLE.ms, delay * IDLE.rounds)) return;
      if (delay <= longestDelay && (older ? since < lastInput : owner === action)) count += 1;
    });
    return count;
  }

  // src-tauri/crates/browser/js/src/watch/channels.ts
  var { apply: apply8, construct } = Reflect;
  var { addEventListener: listenTo3 } = EventTarget.prototype;
  var now3 = performance.now.bind(performance);
  var STREAM_PAUSE_MS = 350;
  var MOST_CHANNELS = 100;
  var channels = /* @__PURE__ */ new Map();
  function follow(target, isOwn) {
    if (channels.size >= MOST_CHANNELS) channels.delete(channels.keys().next().value);
    const channel = { isOwn, asked: isOwn ? now3() : void 0 };
    channels.set(target, channel);
    const hear2 = () => {
      if (channel.asked !== void 0) channel.isMute = false;
      [channel.asked, channel.heard] = [void 0, now3()];
    };
    apply8(listenTo3, target, ["message", hear2]);
    apply8(listenTo3, target, ["error", () => Object.assign(channel, { asked: void 0 })]);
    apply8(listenTo3, target, ["close", () => channels.delete(target)]);
  }
  function noteListener(target, type) {
    const channel = channels.get(target);
    if (!channel || /^(open|error|close|message)$/.test(String(type))) return;
    apply8(listenTo3, target, [type, () => Object.assign(channel, { asked: void 0, heard: now3() })]);
  }
  function watchChannels() {
    const world = globalThis;
    for (const name of ["WebSocket", "EventSource", "Worker", "SharedWorker"]) {
      const original = world[name];
      if (!original) continue;
      world[name] = new Proxy(original, {
        construct(target, args, newTarget) {
          const made = construct(target, args, newTarget);
          follow(name === "SharedWorker" ? made.port ?? made : made, cause() === CAUSED_BY_ACTION);
          return made;
        }
      });
      original.prototype.constructor = world[name];
    }
    const senders2 = [
      [WebSocket, "send"],
      [Worker, "postMessage"],
      [MessagePort, "postMessage"]
    ];
    for (const [{ prototype }, name] of senders2) {
      wrap(prototype, name, (call, self, args) => {
        const channel = channels.get(self);
        if (channel && cause() === CAUSED_BY_ACTION) channel.asked = now3();
        return apply8(call, self, args);
      });
    }
    for (const [{ prototype }, name] of [
      [EventSource, "close"],
      [Worker, "terminate"]
    ]) {
      wrap(prototype, name, (call, self, args) => {
        channels.delete(self);
        return apply8(call, self, args);
      });
    }
  }
  function forgetQuestions() {
    channels.forEach((channel) => {
      channel.isMute ||= channel.asked !== void 0;
      [channel.asked, channel.isOwn] = [void 0, false];
    });
  }
  var countOpen = () => channels.size;
  function countOwing(withinMs) {
    let count = 0;
    channels.forEach(({ asked, isMute, isOwn, heard }) => {
      const isStreaming = isOwn && heard !== void 0 && now3() - heard < STREAM_PAUSE_MS;
      if (isStreaming || asked !== void 0 && !isMute && now3() - asked < withinMs) count += 1;
    });
    return count;
  }

  // src-tauri/crates/browser/js/src/hooks.ts
  var { apply: apply9 } = Reflect;
  var { parse } = JSON;
  var { finally: whenSettled } = Promise.prototype;
  var { addEventListener: listenTo4 } = EventTarget.prototype;
  var Answer = CustomEvent;
  var Carrier = SubmitEvent;
  var dispatch = dispatchEvent.bind(window);
  var TRAIT_OF_EVENT = new Map([
    ...["click", "dblclick", "contextmenu", "mousedown", "mouseup", "pointerdown", "pointerup"].map((type) => [
      type,
      Trait.click
    ]),
    ...["mouseenter", "mouseover", "pointerenter"].map((type) => [type, Trait.hover]),
    ["drop", Trait.drop],
    ["wheel", Trait.wheel]
  ]);
  var HANDLERS = [...TRAIT_OF_EVENT].map(([type, trait]) => ({ property: `on${type}`, trait }));
  var MOST_LISTENERS = 40;
  var notes = /* @__PURE__ */ new WeakMap();
  function note(target, traits) {
    if (!(target instanceof Element)) return;
    const known = notes.get(target) ?? { traits: 0, listeners: 0 };
    notes.set(target, { traits: known.traits | traits, listeners: known.listeners + 1 });
  }
  function traitsOf(el) {
    const known = notes.get(el);
    if (known && known.listeners > MOST_LISTENERS && el.childElementCount > 0) return known.traits & Trait.closedRoot;
    let traits = known?.traits ?? 0;
    for (let at = 0, handler = HANDLERS[0]; handler; handler = HANDLERS[++at]) {
      if (el[handler.property]) traits |= handler.trait;
    }
    return traits;
  }
  var reporter = {
    origin,
    tell: (note2) => void dispatch(new Answer(NOTE, { detail: written(note2) }))
  };
  var storage = watchLocalStorage(reporter);
  var pressed;
  var painted = false;
  function reply(question) {
    switch (question.about) {
      case "arm":
        arm(question.deed);
        forgetQuestions();
        storage.remember();
        [pressed, painted] = [void 0, false];
        return 0;
      case "rest":
        quietly(storage.compare);
        rest();
        return 0;
      case "cause":
        return cause();
      case "painted":
        return Number(painted);
      case "owed":
        return countOwed(question.withinMs);
      case "channels":
        return countOpen();
      case "answers":
        return countOwing(question.withinMs);
      case "timers":
        return countTimers(question.longestDelay, question.older, question.quietMs);
    }
  }
  var isReleased = false;
  addEventListener("waymark:release", () => {
    isReleased = true;
    rest();
    unwrapAll();
  });
  addEventListener(ASK, (event) => {
    if (isReleased) return;
    const el = event.submitter ?? event.relatedTarget;
    const detail = el ? traitsOf(el) : reply(parse(event.detail));
    if (detail) dispatch(new Answer(ANSWER, { detail }));
  });
  addEventListener(ASK_RUN, (event) => {
    if (isReleased) return;
    let detail = "";
    visitRun(event.submitter, (el) => {
      detail += `${traitsOf(el)},`;
    });
    dispatch(new Answer(ANSWER, { detail }));
  });
  for (const type of "pointerdown mousedown pointerup mouseup click keydown keyup input change drop submit".split(" ")) {
    addEventListener(type, noteInput, true);
  }
  for (const type of ["blur", "focusout"]) addEventListener(type, noteLeaving, true);
  addEventListener("pagehide", () => quietly(storage.compare));
  addEventListener(
    "pointerdown",
    (event) => {
      pressed = event.composedPath()[0];
    },
    true
  );
  function passOnField(event) {
    const submitter = event.composedPath()[0];
    if (submitter instanceof HTMLElement) dispatch(new Carrier(EDITING + event.type, { submitter }));
  }
  wrap(EventTarget.prototype, "addEventListener", (call, self, args) => {
    note(self, TRAIT_OF_EVENT.get(args[0]) ?? 0);
    noteListener(self, args[0]);
    return apply9(call, self, args);
  });
  wrap(Element.prototype, "attachShadow", (call, self, args) => {
    const root = apply9(call, self, args);
    if (root.mode !== "closed") return root;
    note(self, Trait.closedRoot);
    for (const type of EDITING_EVENTS) apply9(listenTo4, root, [type, passOnField, true]);
    return root;
  });
  wrap(HTMLElement.prototype, "click", (call, self, args) => {
    if (self instanceof HTMLInputElement && self.type === "file") dispatch(new Carrier(CHOOSING, { submitter: self }));
    return apply9(call, self, args);
  });
  wrap(window, "setTimeout", (call, self, args) => schedule(call, self, args, "once"));
  wrap(window, "setInterval", (call, self, args) => schedule(call, self, args, "repeat"));
  wrap(window, "requestAnimationFrame", (call, self, args) => schedule(call, self, args, "frame"));
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (call, self, args) => {
      cancel(args[0]);
      return apply9(call, self, args);
    });
  }
  var senders = {
    sentByAction: (call, self, args) => apply9(call, self, args),
    sentByTimer: (call, self, args) => apply9(call, self, args)
  };
  function send(call, self, args) {
    if (cause() === 0) return apply9(call, self, args);
    return (cause() === CAUSED_BY_ACTION ? senders.sentByAction : senders.sentByTimer)(call, self, args);
  }
  var keepingCause = (promise) => apply9(whenSettled, promise, [carryCause()]);
  wrap(window, "fetch", (call, self, args) => keepingCause(send(call, self, args)));
  for (const name of ["json", "text"]) {
    wrap(Response.prototype, name, (call, self, args) => keepingCause(apply9(call, self, args)));
  }
  wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
    apply9(listenTo4, self, ["readystatechange", carryCause(), true]);
    return send(call, self, args);
  });
  watchRequests(reporter);
  watchDatabases(reporter);
  watchChannels();
  watchHandouts();
  function paint(call, self, args) {
    if (!painted) {
      const { canvas } = self;
      const isOurs = (cause() === CAUSED_BY_ACTION || canvas === pressed) && canvas.isConnected && isArmed();
      painted = isOurs && canvas.checkVisibility({ visibilityProperty: true });
    }
    return apply9(call, self, args);
  }
  for (const name of "fill stroke fillRect strokeRect clearRect fillText drawImage putImageData".split(" ")) {
    wrap(CanvasRenderingContext2D.prototype, name, paint);
  }
  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    for (const name of context ? ["clear", "drawArrays", "drawElements"] : []) wrap(context.prototype, name, paint);
  }
})();
