export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

export const EVERYWHERE: Rect = { x: -1e9, y: -1e9, width: 2e9, height: 2e9 };

export const right = (rect: Rect) => rect.x + rect.width;
export const bottom = (rect: Rect) => rect.y + rect.height;
export const area = (rect: Rect) => rect.width * rect.height;
export const center = (rect: Rect): Point => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
export const viewport = (): Rect => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

/** A plain copy: a `DOMRect`'s getters are slow, and it does not survive `JSON.stringify` spread. */
export function plain({ x, y, width, height }: Rect): Rect {
  return { x, y, width, height };
}

export function intersect(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(right(a), right(b)) - x);
  return { x, y, width, height: Math.max(0, Math.min(bottom(a), bottom(b)) - y) };
}

export function overlaps(a: Rect, b: Rect, least = 0.5): boolean {
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  return least <= 0 || (height >= least && width >= least);
}

export function union(rects: Rect[]): Rect {
  return rects.reduce((a, b) => {
    const x = Math.min(a.x, b.x);
    const y = Math.min(a.y, b.y);
    return { x, y, width: Math.max(right(a), right(b)) - x, height: Math.max(bottom(a), bottom(b)) - y };
  });
}

export function inflate(rect: Rect, dx: number, dy: number): Rect {
  return { x: rect.x - dx, y: rect.y - dy, width: rect.width + 2 * dx, height: rect.height + 2 * dy };
}

export function onOneLine(a: Rect, b: Rect): boolean {
  return Math.min(bottom(a), bottom(b)) - Math.max(a.y, b.y) > Math.min(a.height, b.height) / 2;
}

/** Where a frame's document is drawn: inside the border and padding, after any scaling. */
export function contentBox(el: HTMLElement): Rect {
  const rect = el.getBoundingClientRect();
  const style = getComputedStyle(el);
  const sx = rect.width / (el.offsetWidth || 1);
  const sy = rect.height / (el.offsetHeight || 1);
  const pad = (side: string) => Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
  return {
    x: rect.x + (el.clientLeft + pad("left")) * sx,
    y: rect.y + (el.clientTop + pad("top")) * sy,
    width: (el.clientWidth - pad("left") - pad("right")) * sx,
    height: (el.clientHeight - pad("top") - pad("bottom")) * sy,
  };
}

const round = (value: number) => Math.round(value * 10) / 10;

/** Converts between this frame's pixels and those of the top-level viewport. */
export class Placement {
  private readonly origin: Point;
  private readonly sx: number;
  private readonly sy: number;

  /** `drawnAt` is this frame's content box in top-level pixels, or null for the top frame. */
  constructor(drawnAt: Rect | null) {
    this.origin = drawnAt ?? { x: 0, y: 0 };
    this.sx = drawnAt ? drawnAt.width / (innerWidth || 1) : 1;
    this.sy = drawnAt ? drawnAt.height / (innerHeight || 1) : 1;
  }

  toTop(rect: Rect): Rect {
    return {
      x: round(this.origin.x + rect.x * this.sx),
      y: round(this.origin.y + rect.y * this.sy),
      width: round(rect.width * this.sx),
      height: round(rect.height * this.sy),
    };
  }

  fromTop(rect: Rect): Rect {
    return {
      x: (rect.x - this.origin.x) / this.sx,
      y: (rect.y - this.origin.y) / this.sy,
      width: rect.width / this.sx,
      height: rect.height / this.sy,
    };
  }
}
