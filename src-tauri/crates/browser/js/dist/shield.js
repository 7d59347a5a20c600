// Built from src-tauri/crates/browser/js/src/sent/shield.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // src-tauri/crates/browser/js/src/sent/notes.ts
  var { stringify } = JSON;
  var realm = Math.random().toString(36).slice(2);
  function quietly(work) {
    try {
      return work();
    } catch {
      return void 0;
    }
  }

  // src-tauri/crates/browser/js/src/sent/shield.ts
  quietly(() => {
    const copy = sessionStorage;
    for (const key of Object.keys(localStorage)) copy.setItem(key, localStorage.getItem(key) ?? "");
    Object.defineProperty(window, "localStorage", { get: () => copy, configurable: true });
  });
  window.open = () => null;
  window.print = () => {
  };
  BroadcastChannel.prototype.postMessage = () => {
  };
})();
