// Runs before the hooks in the pages and workers of a run in the person's own Chrome, and is undone when it leaves.

/** What they send can be neither held nor kept from a private address. */
const WITHHELD = ["SharedWorker", "RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport", "WebSocketStream"];
/** Waymark takes this request, and it goes nowhere. See `src/cdp/fence.rs`. */
const QUESTION = "/.waymark-socket";

const { apply, construct, defineProperty, deleteProperty, getOwnPropertyDescriptor } = Reflect;
const Question = XMLHttpRequest;
const { open: address, send } = Question.prototype;
const home = self.origin;

/** Returns once the guard has judged the host, so that a socket to a public one finds the way open. */
function askAbout(given: unknown): void {
  try {
    const socket = new URL(String(given).replace(/^http/i, "ws"));
    if (socket.hostname === new URL(home).hostname) return;
    const question = new Question();
    apply(address, question, ["HEAD", `${home}${QUESTION}?to=${encodeURIComponent(socket.href)}`, false]);
    apply(send, question, []);
  } catch {
    // The question always fails, and a bad address is the socket's to refuse.
  }
}

const asking: ProxyHandler<typeof WebSocket> = {
  construct(target, args, newTarget) {
    askAbout(args[0]);
    return construct(target, args, newTarget);
  },
};
globalThis.WebSocket = new Proxy(WebSocket, asking);

const withheld = WITHHELD.map((name) => ({ name, was: getOwnPropertyDescriptor(globalThis, name) }));
for (const { name } of withheld) deleteProperty(globalThis, name);

addEventListener("waymark:release", () => {
  delete asking.construct;
  for (const { name, was } of withheld) if (was) defineProperty(globalThis, name, was);
});

export {};
