// Keeps socket messages until Rust has ruled on them, which DevTools can do only for requests. See `src/cdp/hold.rs`.

const RULING = "waymark:ruling";

const { apply } = Reflect;
const { addEventListener: listenTo } = EventTarget.prototype;

interface Turn {
  /** Set while it waits for a ruling. */
  token: string | undefined;
  run: (() => void) | undefined;
}

const queues = new Map<WebSocket, Turn[]>();
let isOn = false;

export const isHolding = () => isOn;
export const hasQueue = (socket: WebSocket) => queues.has(socket);

/** With no token it only keeps its place behind the others. */
export function enqueue(socket: WebSocket, run: () => void, token?: string): void {
  queues.set(socket, [...(queues.get(socket) ?? []), { token, run }]);
  // Listeners are lost when a page rewrites its document.
  hearRulings();
}

export function hearRulings(): void {
  apply(listenTo, globalThis, [RULING, hear]);
}

/** The word is `hold`, or a token after `+` to send or `-` to drop. */
function hear(event: Event): void {
  const word = String((event as CustomEvent<unknown>).detail);
  isOn ||= word === "hold";
  queues.forEach((queue, socket) => {
    const turn = queue.find(({ token }) => token === word.slice(1));
    if (turn) [turn.token, turn.run] = [undefined, word.startsWith("+") ? turn.run : undefined];
    while (queue[0] && queue[0].token === undefined) queue.shift()?.run?.();
    if (queue.length === 0) queues.delete(socket);
  });
}
