// Built from src-tauri/crates/browser/js/src/guest.ts by `npm run bundle`. Do not edit.
"use strict";
(() => {
  // src-tauri/crates/browser/js/src/guest.ts
  var WITHHELD = ["SharedWorker", "RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "WebSocketStream"];
  var QUESTION = "/.waymark-socket";
  var { apply, construct, defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
  var Question = XMLHttpRequest;
  var { open: address, send } = Question.prototype;
  var home = self.origin;
  function askAbout(given) {
    try {
      const socket = new URL(String(given).replace(/^http/i, "ws"));
      if (socket.hostname === new URL(home).hostname) return;
      const question = new Question();
      apply(address, question, ["HEAD", `${home}${QUESTION}?to=${encodeURIComponent(socket.href)}`, false]);
      apply(send, question, []);
    } catch {
    }
  }
  var asking = {
    construct(target, args, newTarget) {
      askAbout(args[0]);
      return construct(target, args, newTarget);
    }
  };
  globalThis.WebSocket = new Proxy(WebSocket, asking);
  var withheld = WITHHELD.map((name) => ({ name, was: getOwnPropertyDescriptor(globalThis, name) }));
  for (const { name } of withheld) deleteProperty(globalThis, name);
  addEventListener("waymark:release", () => {
    delete asking.construct;
    for (const { name, was } of withheld) if (was) defineProperty(globalThis, name, was);
  });
})();
