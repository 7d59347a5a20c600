// Built from src-tauri/crates/browser/js/src/hooks.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // src-tauri/crates/browser/js/src/bridge.ts
  var ASK = "waymark:ask";
  var ANSWER = "waymark:answer";
  var Trait = { click: 1, hover: 2, drop: 4, wheel: 8, closedRoot: 16 };
  var CAUSED_BY_ACTION = -1;

  // src-tauri/crates/browser/js/src/hooks.ts
  var { apply } = Reflect;
  var { parse } = JSON;
  var { max } = Math;
  var Answer = CustomEvent;
  var dispatch = dispatchEvent.bind(window);
  var now = performance.now.bind(performance);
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
  var action = 1;
  var armedUntil = now() + 15e3;
  var pending = /* @__PURE__ */ new Map();
  var idleTimers = /* @__PURE__ */ new Map();
  var latest = { cause: 0, until: 0 };
  var RENDER_LAG_MS = 4;
  var cause = () => now() <= latest.until ? latest.cause : 0;
  function belongsToAction(callback, delay) {
    if (cause() === CAUSED_BY_ACTION) return true;
    const signature = `${delay} ${callback.name}`;
    const repeats = idleTimers.get(signature) ?? 0;
    if (now() < armedUntil) return cause() === 0 && repeats < 2;
    if (idleTimers.size < 500) idleTimers.set(signature, repeats + 1);
    return false;
  }
  function schedule(call, self, args, delay, awaited) {
    const callback = args[0];
    if (typeof callback !== "function") return apply(call, self, args);
    const owner = belongsToAction(callback, delay) ? action : 0;
    args[0] = function(...given) {
      if (awaited) pending.delete(id);
      const running = {
        cause: owner === action && now() < armedUntil ? CAUSED_BY_ACTION : max(delay, 1),
        until: Infinity
      };
      latest = running;
      try {
        return apply(callback, this, given);
      } finally {
        running.until = now() + RENDER_LAG_MS;
      }
    };
    const id = apply(call, self, args);
    if (owner && awaited) pending.set(id, { delay, due: now() + delay });
    return id;
  }
  function reply(question) {
    switch (question.about) {
      case "arm":
        action += 1;
        armedUntil = now() + 6e4;
        latest = { cause: 0, until: 0 };
        pending.clear();
        return 0;
      case "rest":
        armedUntil = 0;
        latest = { cause: 0, until: 0 };
        return 0;
      case "cause":
        return cause();
      case "timers": {
        let wait = 0;
        pending.forEach(({ delay, due }) => {
          if (delay <= question.longestDelay) wait = max(wait, due - now(), 1);
        });
        return wait;
      }
    }
  }
  addEventListener(ASK, (event) => {
    const el = event.submitter ?? event.relatedTarget;
    const detail = el ? traitsOf(el) : reply(parse(event.detail));
    if (detail) dispatch(new Answer(ANSWER, { detail }));
  });
  for (const type of ["pointerdown", "pointerup", "click", "keydown", "keyup", "input", "change"]) {
    addEventListener(
      type,
      () => {
        if (now() < armedUntil) latest = { cause: CAUSED_BY_ACTION, until: now() + 100 };
      },
      true
    );
  }
  wrap(EventTarget.prototype, "addEventListener", (call, self, args) => {
    note(self, TRAIT_OF_EVENT.get(args[0]) ?? 0);
    return apply(call, self, args);
  });
  wrap(Element.prototype, "attachShadow", (call, self, args) => {
    const root = apply(call, self, args);
    if (root.mode === "closed") note(self, Trait.closedRoot);
    return root;
  });
  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (call, self, args) => schedule(call, self, args, Number(args[1]) || 0, true));
  }
  wrap(window, "requestAnimationFrame", (call, self, args) => schedule(call, self, args, 17, false));
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (call, self, args) => {
      pending.delete(args[0]);
      return apply(call, self, args);
    });
  }
})();
