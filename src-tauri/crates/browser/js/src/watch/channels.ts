// Part of the hooks in the page's own world. Knows which sockets, event streams and workers owe the action an answer.

import { CAUSED_BY_ACTION } from "../bridge";
import { wrap } from "../wrap";
import { cause } from "./causes";

// The page may replace any of these later.
const { apply, construct } = Reflect;
const { addEventListener: listenTo } = EventTarget.prototype;
const now = performance.now.bind(performance);

/** A stream that the action opened is over after a pause this long. */
const STREAM_PAUSE_MS = 350;
const MOST_CHANNELS = 100;

interface Channel {
  /** When the action asked it something that is still unanswered. */
  asked?: number | undefined;
  /** It let an earlier action's message pass, and has answered none since. */
  isMute?: boolean;
  /** The action opened it, so all that it says is the answer. */
  isOwn?: boolean;
  heard?: number;
}

const channels = new Map<unknown, Channel>();

function follow(target: EventTarget, isOwn: boolean): void {
  if (channels.size >= MOST_CHANNELS) channels.delete(channels.keys().next().value);
  const channel: Channel = { isOwn, asked: isOwn ? now() : undefined };
  channels.set(target, channel);
  const hear = () => {
    if (channel.asked !== undefined) channel.isMute = false;
    [channel.asked, channel.heard] = [undefined, now()];
  };
  apply(listenTo, target, ["message", hear]);
  apply(listenTo, target, ["error", () => Object.assign(channel, { asked: undefined })]);
  apply(listenTo, target, ["close", () => channels.delete(target)]);
}

/** A stream may give its events names of its own. */
export function noteListener(target: unknown, type: unknown): void {
  const channel = channels.get(target);
  if (!channel || /^(open|error|close|message)$/.test(String(type))) return;
  apply(listenTo, target, [type, () => Object.assign(channel, { asked: undefined, heard: now() })]);
}

export function watchChannels(): void {
  const world = globalThis as unknown as Record<string, (new () => EventTarget & { port?: MessagePort }) | undefined>;
  for (const name of ["WebSocket", "EventSource", "Worker", "SharedWorker"]) {
    const original = world[name];
    if (!original) continue;
    world[name] = new Proxy(original, {
      construct(target, args, newTarget) {
        const made = construct(target, args, newTarget) as EventTarget & { port?: MessagePort };
        follow(name === "SharedWorker" ? (made.port ?? made) : made, cause() === CAUSED_BY_ACTION);
        return made;
      },
    });
    original.prototype.constructor = world[name];
  }
  const senders = [
    [WebSocket, "send"],
    [Worker, "postMessage"],
    [MessagePort, "postMessage"],
  ] as const;
  for (const [{ prototype }, name] of senders) {
    wrap(prototype, name, (call, self, args) => {
      const channel = channels.get(self);
      if (channel && cause() === CAUSED_BY_ACTION) channel.asked = now();
      return apply(call, self, args);
    });
  }
  for (const [{ prototype }, name] of [
    [EventSource, "close"],
    [Worker, "terminate"],
  ] as const) {
    wrap(prototype, name, (call, self, args) => {
      channels.delete(self);
      return apply(call, self, args);
    });
  }
}

/** As an action begins. */
export function forgetQuestions(): void {
  channels.forEach((channel) => {
    channel.isMute ||= channel.asked !== undefined;
    [channel.asked, channel.isOwn] = [undefined, false];
  });
}

export const countOpen = () => channels.size;

/** Those that were asked within that time and are yet to answer, or to finish. */
export function countOwing(withinMs: number): number {
  let count = 0;
  channels.forEach(({ asked, isMute, isOwn, heard }) => {
    const isStreaming = isOwn && heard !== undefined && now() - heard < STREAM_PAUSE_MS;
    if (isStreaming || (asked !== undefined && !isMute && now() - asked < withinMs)) count += 1;
  });
  return count;
}
