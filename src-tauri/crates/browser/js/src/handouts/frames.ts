// A frame of another origin cannot be read by the page that prints it, so it is asked to tell Rust itself.

import { newToken } from "../sent/notes";

/** Marks the place of such a frame in a printout, with the token that it answers under. */
export const FRAME_MARK = "data-waymark-frame";
const REQUEST = "waymark:print:";

/** Returns the token. */
export function askToPrint(frame: Window): string {
  const token = newToken();
  frame.postMessage(REQUEST + token, "*");
  return token;
}

export function whenAskedToPrint(answer: (token: string) => void): void {
  if (window === top) return;
  const hear = (event: MessageEvent) => {
    if (typeof event.data !== "string" || !event.data.startsWith(REQUEST)) return;
    event.stopImmediatePropagation();
    answer(event.data.slice(REQUEST.length));
  };
  addEventListener("message", hear, true);
}
