// For the hooks in a page's or a worker's own world.

export type Method = (...args: unknown[]) => unknown;

const handlers: ProxyHandler<Method>[] = [];

/** Every wrapped method is as it was, even for a page that has kept hold of it. */
export function unwrapAll(): void {
  for (const handler of handlers.splice(0)) delete handler.apply;
}

/** A proxy keeps the method's name, length and native look. */
export function wrap(
  owner: object,
  name: string,
  around: (call: Method, self: unknown, args: unknown[]) => unknown,
): void {
  const methods = owner as Record<string, Method>;
  const handler = { apply: around };
  handlers.push(handler);
  methods[name] = new Proxy(methods[name] as Method, handler);
}
