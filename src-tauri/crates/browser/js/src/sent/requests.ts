// Tells of requests and socket messages: what led to each, and the bodies both ways.

import { wrap } from "../wrap";
import { LONGEST_BODY, newToken, quietly, type Reporter } from "./notes";
import { enqueue, hasQueue, hearRulings, isHolding } from "./queue";

const { apply } = Reflect;
const { addEventListener: listenTo } = EventTarget.prototype;
const { then } = Promise.prototype;
/** A stream that is still open by then is told as far as it has come. */
const READING_MS = 500;
const MOST_UNANSWERED = 200;

/** Null for a body that cannot be read at once. */
function textOf(body: unknown): string | null {
  if (typeof body === "string" || body instanceof URLSearchParams) return String(body).slice(0, LONGEST_BODY);
  if (body instanceof FormData) {
    const pairs: string[][] = [];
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

async function startOf(copy: Response): Promise<string> {
  const [reader, decoder] = [copy.body?.getReader(), new TextDecoder()];
  const stop = () => void reader?.cancel().catch(() => {});
  // A timer would be taken for the page's, and waited for.
  AbortSignal.timeout(READING_MS).onabort = stop;
  let text = "";
  while (reader && text.length < LONGEST_BODY) {
    const part = await reader.read().catch(() => undefined);
    if (!part?.value) break;
    text += decoder.decode(part.value, { stream: true });
  }
  stop();
  return text.slice(0, LONGEST_BODY);
}

export function watchRequests({ origin, tell }: Reporter): void {
  /** Returns the token to tell the answer under, unless this is plainly a read. */
  function announce(verb: unknown, address: unknown, body: unknown, isBlind = false): string | undefined {
    const [method, { deed, isSequel }] = [String(verb).toUpperCase(), origin()];
    if (method === "GET" && (!deed || isSequel)) return undefined;
    const url = new URL(String(address), globalThis.document?.baseURI ?? location.href);
    url.hash = "";
    const token = newToken();
    // A request whose answer the page has no way to read is a beacon.
    tell({ about: "request", token, method, url: url.href, deed, is_blind: isBlind, body: textOf(body) });
    return token;
  }
  const answer = (token: string, body: string) => tell({ about: "answer", token, body });

  wrap(globalThis, "fetch", (call, self, args) => {
    const [input, init] = args as [unknown, RequestInit | undefined];
    const request = input instanceof Request ? input : undefined;
    const token = quietly(() =>
      announce(init?.method ?? request?.method ?? "GET", request?.url ?? input, init?.body, init?.mode === "no-cors"),
    );
    const promise = apply(call, self, args);
    if (!token) return promise;
    const read = (response: Response) => {
      quietly(() => startOf(response.clone()).then((body) => answer(token, body)));
      return response;
    };
    return apply(then, promise, [read]);
  });

  if (globalThis.Navigator) {
    wrap(Navigator.prototype, "sendBeacon", (call, self, args) => {
      quietly(() => announce("POST", args[0], args[1], true));
      return apply(call, self, args);
    });
  }

  const opened = new WeakMap<object, unknown[]>();
  wrap(XMLHttpRequest.prototype, "open", (call, self, args) => {
    quietly(() => opened.set(self as object, args));
    return apply(call, self, args);
  });
  wrap(XMLHttpRequest.prototype, "send", (call, self, args) => {
    const request = self as XMLHttpRequest;
    const [method, url] = opened.get(request) ?? [];
    const token = quietly(() => announce(method, url, args[0]));
    const read = () => {
      const body = request.responseType === "json" ? JSON.stringify(request.response) : request.response;
      answer(token ?? "", textOf(body) ?? "");
    };
    if (token) apply(listenTo, request, ["load", () => quietly(read), { once: true, capture: true }]);
    return apply(call, self, args);
  });

  const unanswered = new WeakMap<WebSocket, { token: string; id: string | undefined }[]>();
  function hear(this: WebSocket, { data }: MessageEvent): void {
    const waiting = unanswered.get(this) ?? [];
    const body = waiting.length > 0 ? (textOf(data) ?? "") : "";
    if (isHeartbeat(body)) return;
    const id = idIn(body);
    // Where ids do not pair them, what comes next answers the latest message.
    const paired = waiting.findIndex((sent) => id !== undefined && sent.id === id);
    const at = paired >= 0 ? paired : waiting.findIndex((sent) => id === undefined || sent.id === undefined);
    if (at >= 0) for (const { token } of waiting.splice(at, 1)) answer(token, body);
  }
  wrap(WebSocket.prototype, "send", (call, self, args) => {
    const [socket, body, token] = [self as WebSocket, quietly(() => textOf(args[0])) ?? null, newToken()];
    if (socket.readyState !== WebSocket.OPEN || (body !== null && isHeartbeat(body))) return apply(call, self, args);
    const { deed } = origin();
    const waits = isHolding() && deed !== 0;
    const send = (data: unknown) => {
      apply(call, socket, [data]);
      const waiting = (unanswered.get(socket) ?? []).slice(0, MOST_UNANSWERED);
      unanswered.set(socket, [{ token, id: idIn(body ?? "") }, ...waiting]);
      apply(listenTo, socket, ["message", hear, true]);
    };
    if (waits || hasQueue(socket)) {
      // The page may fill its buffer anew.
      const copy = quietly(() => structuredClone(args[0])) ?? String(args[0]);
      enqueue(socket, () => send(copy), waits ? token : undefined);
    } else send(args[0]);
    quietly(() => tell({ about: "message", token, url: socket.url, deed, body: body ?? "", waits }));
    return undefined;
  });
  wrap(WebSocket.prototype, "close", (call, self, args) => {
    const close = () => void apply(call, self, args);
    return hasQueue(self as WebSocket) ? enqueue(self as WebSocket, close) : close();
  });
  quietly(hearRulings);
}

const isHeartbeat = (body: string) => body.length < 80 && /^\W*\d*\W*$|\b(p[io]ng|heartbeat|keep-?alive)\b/i.test(body);
const idIn = (body: string) => /"(?:id|ref|(?:request|msg|message|invocation)_?id)"\s*:\s*"?([\w-]+)/i.exec(body)?.[1];
