// Numbers that let the Rust side name a node of this document again.

export interface Handle {
  el: Element;
  /** What a person sees and clicks. For a hidden checkbox this is its label. */
  surface: Element;
}

/** Tells this document from the next one in the same frame. */
export const documentName = Math.random().toString(36).slice(2);

const keys = new WeakMap<Element, number>();
const handles = new Map<number, Handle>();
const surfaces = new WeakSet<Element>();
let lastKey = 0;

export function keyOf(el: Element, surface?: Element): number {
  const key = keys.get(el) ?? ++lastKey;
  keys.set(el, key);
  if (surface || !handles.has(key)) handles.set(key, { el, surface: surface ?? el });
  if (surface) surfaces.add(surface);
  return key;
}

export function handleOf(key: number): Handle | undefined {
  const handle = handles.get(key);
  return handle?.el.isConnected ? handle : undefined;
}

export function isControlSurface(el: Element): boolean {
  return surfaces.has(el);
}

/** The keys of the element itself, and of the controls that it is the surface of. */
export function keysOn(el: Element): number[] {
  return [...handles].filter(([, it]) => it.el === el || it.surface === el).map(([key]) => key);
}

/** Forgets the nodes that have left the document, and returns their keys. */
export function sweep(): number[] {
  const gone: number[] = [];
  for (const [key, { el }] of handles) {
    if (el.isConnected) continue;
    handles.delete(key);
    gone.push(key);
  }
  return gone;
}
