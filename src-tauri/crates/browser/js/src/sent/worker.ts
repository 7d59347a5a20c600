// Runs in a worker before its script. What led to its work cannot be followed from the page.

import { BINDING, type Reporter, written } from "./notes";
import { watchRequests } from "./requests";
import { watchDatabases } from "./stores";

const world = globalThis as unknown as Record<string, ((note: string) => void) | undefined>;
const binding = world[BINDING];
delete world[BINDING];

const reporter: Reporter = {
  origin: () => ({ deed: null, isSequel: false }),
  tell: (note) => binding?.(written(note)),
};
watchRequests(reporter);
watchDatabases(reporter);
