// For the hooks in a page's or a worker's own world.

export type Method = (...args: unknown[]) => unknown;

/** A proxy keeps the method's name, length and native look. */
export function wrap(
  owner: object,
  name: string,
  around: (call: Method, self: unknown, args: unknown[]) => unknown,
): void {
  const methods = owner as Record<string, Method>;
  methods[name] = new Proxy(methods[name] as Method, { apply: around });
}
