// Built from src-tauri/crates/browser/js/src/sent/worker.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // src-tauri/crates/browser/js/src/sent/notes.ts
  var BINDING = "waymarkNoted";
  var LONGEST_BODY = 65536;
  var { stringify } = JSON;
  var realm = Math.random().toString(36).slice(2);
  var tokens = 0;
  var newToken = () => `${realm}${++tokens}`;
  var written = (note) => stringify(note, (_, value) => typeof value === "string" ? value.replace(/\p{Cs}/gu, "�") : value);
  function quietly(work) {
    try {
      return work();
    } catch {
      return void 0;
    }
  }

  // src-tauri/crates/browser/js/src/wrap.ts
  var handlers = [];
  function wrap(owner, name, around) {
    const methods = owner;
    const handler = { apply: around };
    handlers.push(handler);
    methods[name] = new Proxy(methods[name], handler);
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
  function watchRequests({ origin, tell }) {
    function announce(verb, address, body, isBlind = false) {
      const [method, { deed, isSequel }] = [String(verb).toUpperCase(), origin()];
      if (method === "GET" && (!deed || isSequel)) return void 0;
      const url = new URL(String(address), globalThis.document?.baseURI ?? location.href);
      url.hash = "";
      const token = newToken();
      tell({ about: "request", token, method, url: url.href, deed, is_blind: isBlind, body: textOf(body) });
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
      const { deed } = origin();
      const waits = isHolding() && deed !== 0;
      const send = (data) => {
        apply2(call, socket, [data]);
        const waiting = (unanswered.get(socket) ?? []).slice(0, MOST_UNANSWERED);
        unanswered.set(socket, [{ token, id: idIn(body ?? "") }, ...waiting]);
        apply2(listenTo2, socket, ["message", hear2, true]);
      };
      if (waits || hasQueue(socket)) {
        const copy = quietly(() => structuredClone(args[0])) ?? String(args[0]);
        enqueue(socket, () => send(copy), waits ? token : void 0);
      } else send(args[0]);
      quietly(() => tell({ about: "message", token, url: socket.url, deed, body: body ?? "", waits }));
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
  function tellChange({ origin, tell }, url, was, is, removes) {
    const { deed, isSequel } = origin();
    const [before, after] = narrowed(was, is);
    if (!isSequel) tell({ about: "stored", url, deed, before, after, removes });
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

  // src-tauri/crates/browser/js/src/sent/worker.ts
  var world = globalThis;
  var binding = world[BINDING];
  delete world[BINDING];
  var reporter = {
    origin: () => ({ deed: null, isSequel: false }),
    tell: (note) => binding?.(written(note))
  };
  watchRequests(reporter);
  watchDatabases(reporter);
})();
