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
  var ANSWER = "waymark:answer";
  var NOTE = "waymark:note";
  var EDITING = "waymark:editing:";
  var EDITING_EVENTS = ["keydown", "paste", "beforeinput", "input", "focusout"];
  var Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 };
  var CAUSED_BY_ACTION = -1;

  // src-tauri/crates/browser/js/src/wrap.ts
  function wrap(owner, name, around) {
    const methods = owner;
    methods[name] = new Proxy(methods[name], { apply: around });
  }

  // src-tauri/crates/browser/js/src/sent/queue.ts
  var RULING = "waymark:ruling";
  var { apply } = Reflect;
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
    apply(listenTo, globalThis, [RULING, hear]);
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
  var { apply: apply2 } = Reflect;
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
  function watchRequests({ origin: origin2, tell }) {
    function announce(verb, address, body, isBlind = false) {
      const [method, { deed: deed2, isSequel }] = [String(verb).toUpperCase(), origin2()];
      if (method === "GET" && (!deed2 || isSequel)) return void 0;
      const url = new URL(String(address), globalThis.document?.baseURI ?? location.href);
      url.hash = "";
      const token = newToken();
      tell({ about: "request", token, method, url: url.href, deed: deed2, is_blind: isBlind, body: textOf(body) });
      return token;
    }
    const answer = (token, body) => tell({ about: "answer", token, body });
    wrap(globalThis, "fetch", (call, self, args) => {
      const [input, init] = args;
      const request = input instanceof Request ? input : void 0;
      const token = quietly(
        () => announce(init?.method ?? request?.method ?? "GET", request?.url ?? input, init?.body, init?.mode === "no-cors")
      );
      const promise = apply2(call, self, args);
      if (!token) return promise;
      const read = (response) => {
        quietly(() => startOf(response.clone()).then((body) => answer(token, body)));
        return response;
      };
      return apply2(then, promise, [read]);
    });
    if (globalThis.Navigator) {
      wrap(Navigator.prototype, "sendBeacon", (call, self, args) => {
        quietly(() => announce("POST", args[0], args[1], true));
        return apply2(call, self, args);
      });
    }
    const opened = /* @__PURE__ */ new WeakMap();
    wrap(XMLHttpRequest.prototype, "open", (call, self, args) => {
      quietly(() => opened.set(self, args));
      return apply2(call, self, args);
    });
    wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
      const request = self;
      const [method, url] = opened.get(request) ?? [];
      const token = quietly(() => announce(method, url, args[0]));
      const read = () => {
        const body = request.responseType === "json" ? JSON.stringify(request.response) : request.response;
        answer(token ?? "", textOf(body) ?? "");
      };
      if (token) apply2(listenTo2, request, ["load", () => quietly(read), { once: true, capture: true }]);
      return apply2(call, self, args);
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
      if (socket.readyState !== WebSocket.OPEN || body !== null && isHeartbeat(body)) return apply2(call, self, args);
      const { deed: deed2 } = origin2();
      const waits = isHolding() && deed2 !== 0;
      const send2 = (data) => {
        apply2(call, socket, [data]);
        const waiting = (unanswered.get(socket) ?? []).slice(0, MOST_UNANSWERED);
        unanswered.set(socket, [{ token, id: idIn(body ?? "") }, ...waiting]);
        apply2(listenTo2, socket, ["message", hear2, true]);
      };
      if (waits || hasQueue(socket)) {
        const copy = quietly(() => structuredClone(args[0])) ?? String(args[0]);
        enqueue(socket, () => send2(copy), waits ? token : void 0);
      } else send2(args[0]);
      quietly(() => tell({ about: "message", token, url: socket.url, deed: deed2, body: body ?? "", waits }));
      return void 0;
    });
    wrap(WebSocket.prototype, "close", (call, self, args) => {
      const close = () => void apply2(call, self, args);
      return hasQueue(self) ? enqueue(self, close) : close();
    });
    quietly(hearRulings);
  }
  var isHeartbeat = (body) => body.length < 80 && /^\W*\d*\W*$|\b(p[io]ng|heartbeat|keep-?alive)\b/i.test(body);
  var idIn = (body) => /"(?:id|ref|(?:request|msg|message|invocation)_?id)"\s*:\s*"?([\w-]+)/i.exec(body)?.[1];

  // src-tauri/crates/browser/js/src/sent/stores.ts
  var { apply: apply3 } = Reflect;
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
  function tellChange({ origin: origin2, tell }, url, was, is, removes) {
    const { deed: deed2, isSequel } = origin2();
    const [before, after] = narrowed(was, is);
    if (!isSequel) tell({ about: "stored", url, deed: deed2, before, after, removes });
  }
  function watchDatabases(reporter2) {
    const watch = (owner, names, storeOf) => {
      for (const name of names) {
        wrap(owner, name, (call, self, args) => {
          const request = apply3(call, self, args);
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
    const read = (key) => apply3(getItem, localStorage, [key]);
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
        const result = apply3(call, self, args);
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
  var { apply: apply4 } = Reflect;
  var { max } = Math;
  var now = performance.now.bind(performance);
  var Channel = MessageChannel;
  var action = 1;
  var armedUntil = now() + 15e3;
  var lastInput = 0;
  var timers = /* @__PURE__ */ new Map();
  var idleTimers = /* @__PURE__ */ new Map();
  var running = 0;
  var lineage;
  var deed = 0;
  var edits = /* @__PURE__ */ new WeakMap();
  var entries = 0;
  var outbox;
  var isArmed = () => now() < armedUntil;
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
    armedUntil = now() + 6e4;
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
    lastInput = now();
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
    if (typeof callback !== "function") return apply4(set, self, args);
    const delay = kind === "frame" ? 17 : Number(args[1]) || 0;
    const owner = belongsToAction(callback, delay) ? action : 0;
    const parent = lineage ?? (owner && lastInput ? lineageOf(deed) : void 0);
    const timer = { delay, since: now(), owner, lineage: afterTimer(parent, delay, kind === "repeat") };
    args[0] = function(...given) {
      if (kind === "once") timers.delete(id);
      timer.since = now();
      timer.owner = 0;
      resume(owner, delay, timer.lineage);
      timer.lineage = void 0;
      return apply4(callback, this, given);
    };
    const id = apply4(set, self, args);
    if (kind !== "frame") timers.set(id, timer);
    return id;
  }
  function cancel(id) {
    timers.delete(id);
  }
  function countOwed(withinMs) {
    let count = 0;
    timers.forEach(({ delay, since, lineage: lineage2 }) => {
      if (lineage2?.deed && !lineage2.isSequel && since + delay - now() <= withinMs) count += 1;
    });
    return count;
  }
  function countTimers(longestDelay, older) {
    let count = 0;
    timers.forEach(({ delay, since, owner }) => {
      if (delay <= longestDelay && (older ? since < lastInput : owner === action)) count += 1;
    });
    return count;
  }

  // src-tauri/crates/browser/js/src/hooks.ts
  var { apply: apply5 } = Reflect;
  var { parse } = JSON;
  var { finally: whenSettled } = Promise.prototype;
  var { addEventListener: listenTo3 } = EventTarget.prototype;
  var Answer = CustomEvent;
  var Carrier = SubmitEvent;
  var dispatch = dispatchEvent.bind(window);
  var TRAIT_OF_EVENT = new Map([
    ...["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"].map((type) => [type, Trait.click]),
    ...["mouseenter", "mouseover", "pointerenter"].map((type) => [type, Trait.hover]),
    ["drop", Trait.drop],
    ["wheel", Trait.wheel]
  ]);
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
    TRAIT_OF_EVENT.forEach((trait, type) => {
      if (el[`on${type}`]) traits |= trait;
    });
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
      case "timers":
        return countTimers(question.longestDelay, question.older);
    }
  }
  addEventListener(ASK, (event) => {
    const el = event.submitter ?? event.relatedTarget;
    const detail = el ? traitsOf(el) : reply(parse(event.detail));
    if (detail) dispatch(new Answer(ANSWER, { detail }));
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
    return apply5(call, self, args);
  });
  wrap(Element.prototype, "attachShadow", (call, self, args) => {
    const root = apply5(call, self, args);
    if (root.mode !== "closed") return root;
    note(self, Trait.closedRoot);
    for (const type of EDITING_EVENTS) apply5(listenTo3, root, [type, passOnField, true]);
    return root;
  });
  wrap(window, "setTimeout", (call, self, args) => schedule(call, self, args, "once"));
  wrap(window, "setInterval", (call, self, args) => schedule(call, self, args, "repeat"));
  wrap(window, "requestAnimationFrame", (call, self, args) => schedule(call, self, args, "frame"));
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (call, self, args) => {
      cancel(args[0]);
      return apply5(call, self, args);
    });
  }
  var senders = {
    sentByAction: (call, self, args) => apply5(call, self, args),
    sentByTimer: (call, self, args) => apply5(call, self, args)
  };
  function send(call, self, args) {
    if (cause() === 0) return apply5(call, self, args);
    return (cause() === CAUSED_BY_ACTION ? senders.sentByAction : senders.sentByTimer)(call, self, args);
  }
  var keepingCause = (promise) => apply5(whenSettled, promise, [carryCause()]);
  wrap(window, "fetch", (call, self, args) => keepingCause(send(call, self, args)));
  for (const name of ["json", "text"]) {
    wrap(Response.prototype, name, (call, self, args) => keepingCause(apply5(call, self, args)));
  }
  wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
    apply5(listenTo3, self, ["readystatechange", carryCause(), true]);
    return send(call, self, args);
  });
  watchRequests(reporter);
  watchDatabases(reporter);
  function paint(call, self, args) {
    if (!painted) {
      const { canvas } = self;
      const isOurs = (cause() === CAUSED_BY_ACTION || canvas === pressed) && canvas.isConnected && isArmed();
      painted = isOurs && canvas.checkVisibility({ visibilityProperty: true });
    }
    return apply5(call, self, args);
  }
  for (const name of "fill stroke fillRect strokeRect clearRect fillText drawImage putImageData".split(" ")) {
    wrap(CanvasRenderingContext2D.prototype, name, paint);
  }
  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    for (const name of context ? ["clear", "drawArrays", "drawElements"] : []) wrap(context.prototype, name, paint);
  }
})();
