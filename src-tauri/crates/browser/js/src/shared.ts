/** One value for all of Waymark's bundles in this world, however often they are run. */
export function shared<T>(name: string, create: () => T): T {
  const world = globalThis as unknown as Record<symbol, T | undefined>;
  const key = Symbol.for(`waymark:${name}`);
  const value = world[key] ?? create();
  world[key] = value;
  return value;
}
