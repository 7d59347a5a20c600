// Built from src-tauri/crates/browser/js/src/hooks.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // src-tauri/crates/browser/js/src/bridge.ts
  var ASK = "waymark:ask";
  var ANSWER = "waymark:answer";
  var EDITING = "waymark:editing:";
  var EDITING_EVENTS = ["keydown", "paste", "beforeinput", "input", "focusout"];
  var Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 };
  var CAUSED_BY_ACTION = -1;

  // src-tauri/crates/browser/js/src/watch/causes.ts
  var { apply } = Reflect;
  var { max } = Math;
  var now = performance.now.bind(performance);
  var Channel = MessageChannel;
  var action = 1;
  var armedUntil = now() + 15e3;
  var lastInput = 0;
  var timers = /* @__PURE__ */ new Map();
  var idleTimers = /* @__PURE__ */ new Map();
  var running = 0;
  var entries = 0;
  var outbox;
  var isArmed = () => now() < armedUntil;
  var cause = () => running;
  function enter(reason) {
    running = reason;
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
    else if (data === -entries) running = 0;
  }
  function arm() {
    action += 1;
    armedUntil = now() + 6e4;
    running = 0;
    lastInput = 0;
  }
  function rest() {
    armedUntil = 0;
    running = 0;
  }
  function noteInput() {
    if (!isArmed()) return;
    lastInput = now();
    enter(CAUSED_BY_ACTION);
  }
  var resume = (owner, period) => enter(owner === action && isArmed() ? CAUSED_BY_ACTION : max(period, 1));
  function carryCause() {
    const [reason, owner] = [running, action];
    return reason === CAUSED_BY_ACTION ? () => resume(owner, 1) : () => enter(reason);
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
    if (typeof callback !== "function") return apply(set, self, args);
    const delay = kind === "frame" ? 17 : Number(args[1]) || 0;
    const owner = belongsToAction(callback, delay) ? action : 0;
    const timer = { delay, since: now(), owner };
    args[0] = function(...given) {
      if (kind === "once") timers.delete(id);
      timer.since = now();
      timer.owner = 0;
      resume(owner, delay);
      return apply(callback, this, given);
    };
    const id = apply(set, self, args);
    if (kind !== "frame") timers.set(id, timer);
    return id;
  }
  function cancel(id) {
    timers.delete(id);
  }
  function countTimers(longestDelay, older) {
    let count = 0;
    timers.forEach(({ delay, since, owner }) => {
      if (delay <= longestDelay && (older ? since < lastInput : owner === action)) count += 1;
    });
    return count;
  }

  // src-tauri/crates/browser/js/src/hooks.ts
  var { apply: apply2 } = Reflect;
  var { parse } = JSON;
  var { finally: whenSettled } = Promise.prototype;
  var { addEventListener: listenTo } = EventTarget.prototype;
  var Answer = CustomEvent;
  var Carrier = SubmitEvent;
  var dispatch = dispatchEvent.bind(window);
  function wrap(owner, name, around) {
    const methods = owner;
    methods[name] = new Proxy(methods[name], { apply: around });
  }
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
  var pressed;
  var painted = false;
  function reply(question) {
    switch (question.about) {
      case "arm":
        arm();
        [pressed, painted] = [void 0, false];
        return 0;
      case "rest":
        rest();
        return 0;
      case "cause":
        return cause();
      case "painted":
        return Number(painted);
      case "timers":
        return countTimers(question.longestDelay, question.older);
    }
  }
  addEventListener(ASK, (event) => {
    const el = event.submitter ?? event.relatedTarget;
    const detail = el ? traitsOf(el) : reply(parse(event.detail));
    if (detail) dispatch(new Answer(ANSWER, { detail }));
  });
  for (const type of "pointerdown mousedown pointerup mouseup click keydown keyup input change drop".split(" ")) {
    addEventListener(type, noteInput, true);
  }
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
    return apply2(call, self, args);
  });
  wrap(Element.prototype, "attachShadow", (call, self, args) => {
    const root = apply2(call, self, args);
    if (root.mode !== "closed") return root;
    note(self, Trait.closedRoot);
    for (const type of EDITING_EVENTS) apply2(listenTo, root, [type, passOnField, true]);
    return root;
  });
  wrap(window, "setTimeout", (call, self, args) => schedule(call, self, args, "once"));
  wrap(window, "setInterval", (call, self, args) => schedule(call, self, args, "repeat"));
  wrap(window, "requestAnimationFrame", (call, self, args) => schedule(call, self, args, "frame"));
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (call, self, args) => {
      cancel(args[0]);
      return apply2(call, self, args);
    });
  }
  var senders = {
    sentByAction: (call, self, args) => apply2(call, self, args),
    sentByTimer: (call, self, args) => apply2(call, self, args)
  };
  function send(call, self, args) {
    if (cause() === 0) return apply2(call, self, args);
    return (cause() === CAUSED_BY_ACTION ? senders.sentByAction : senders.sentByTimer)(call, self, args);
  }
  var keepingCause = (promise) => apply2(whenSettled, promise, [carryCause()]);
  wrap(window, "fetch", (call, self, args) => keepingCause(send(call, self, args)));
  for (const name of ["json", "text"]) {
    wrap(Response.prototype, name, (call, self, args) => keepingCause(apply2(call, self, args)));
  }
  wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
    apply2(listenTo, self, ["readystatechange", carryCause(), true]);
    return send(call, self, args);
  });
  function paint(call, self, args) {
    if (!painted) {
      const { canvas } = self;
      const isOurs = (cause() === CAUSED_BY_ACTION || canvas === pressed) && canvas.isConnected && isArmed();
      painted = isOurs && canvas.checkVisibility({ visibilityProperty: true });
    }
    return apply2(call, self, args);
  }
  for (const name of "fill stroke fillRect strokeRect clearRect fillText drawImage putImageData".split(" ")) {
    wrap(CanvasRenderingContext2D.prototype, name, paint);
  }
  for (const context of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
    for (const name of context ? ["clear", "drawArrays", "drawElements"] : []) wrap(context.prototype, name, paint);
  }
})();
