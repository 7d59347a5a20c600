/** One value for all of Waymark's bundles in this world, however often they are run. */
export function shared<T>(name: string, create: () => T): T {
  const world = globalThis as unknown as Record<symbol, T | undefined>;
  const key = Symbol.for(`waymark:${name}`);
  const value = world[key] ?? create();
  world[key] = value;
  return value;
}

export function remembered<T>(work: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, work(key));
    return known.get(key) as T;
  };
}
