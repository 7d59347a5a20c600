import type { PersonInput, Point } from "../../../api";
import { clamp, type Size } from "../stage/geometry";

const NAMED_KEY = /^(Backspace|Tab|Enter|Escape|Page(Up|Down)|End|Home|Arrow\w+|Insert|Delete|F([1-9]|1[0-2]))$/;
/** The key code of a key that an input method has taken. */
const COMPOSING = 229;
const LINE_PIXELS = 40;
const LARGEST_BATCH = 50;

/** The page's own point under the pointer. A drag that leaves the picture runs along its edge. */
export function pagePoint({ clientX, clientY }: MouseEvent, picture: DOMRect, page: Size): Point {
  const along = (share: number, length: number) => clamp(share * length, 0, length - 1);
  return {
    x: along((clientX - picture.left) / picture.width, page.width),
    y: along((clientY - picture.top) / picture.height, page.height),
  };
}

export function wheelPixels({ deltaX, deltaY, deltaMode }: WheelEvent, page: Size): { dx: number; dy: number } {
  const unit = [1, LINE_PIXELS, page.height][deltaMode] ?? 1;
  return { dx: deltaX * unit, dy: deltaY * unit };
}

/** The key is an input method's. WebKit ends a composition ahead of its last key, which only the code gives away. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === COMPOSING;
}

/** A key as the page should be sent it, or null where it makes text: typing, composing and pasting. */
export function chordOf(event: KeyboardEvent): string | null {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (isComposing(event)) return null;
  // Windows reports AltGr, which types characters such as @, as Control with Alt.
  const command = (ctrlKey && !altKey) || metaKey;
  const pastes = (command && key.toLowerCase() === "v") || (shiftKey && key === "Insert");
  if (pastes || !(NAMED_KEY.test(key) || (command && /^[!-~]$/.test(key)))) return null;
  return [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift", key].filter(Boolean).join("+");
}

/** Sends input in order, one batch at a time, since calls that overlap may overtake each other. */
export class InputQueue {
  private waiting: PersonInput[] = [];
  private sending: Promise<void> | null = null;
  private pressed = false;
  private readonly send: (inputs: PersonInput[]) => Promise<void>;

  /** `send` deals with its own failures. */
  constructor(send: (inputs: PersonInput[]) => Promise<void>) {
    this.send = send;
  }

  push(input: PersonInput): void {
    if (input.kind === "down" || input.kind === "up") this.pressed = input.kind === "down";
    const last = this.waiting.at(-1);
    // Of a hover only the end matters. A drag keeps its whole path, which sliders and drawing pads read.
    if (input.kind === "move" && last?.kind === "move" && !this.pressed) last.point = input.point;
    else if (input.kind === "wheel" && last?.kind === "wheel") {
      last.dx += input.dx;
      last.dy += input.dy;
    } else this.waiting.push(input);
    this.sending ??= this.drain();
  }

  /** Resolves once all that was pushed has been sent. */
  async sent(): Promise<void> {
    await this.sending;
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) await this.send(this.waiting.splice(0, LARGEST_BATCH));
    this.sending = null;
  }
}
