// Runs before the scripts of a tab that only reads, so that they leave no trace outside it.

import { quietly } from "./notes";

// The tab's own storage stands in for the one that all tabs share.
quietly(() => {
  const copy = sessionStorage;
  for (const key of Object.keys(localStorage)) copy.setItem(key, localStorage.getItem(key) ?? "");
  Object.defineProperty(window, "localStorage", { get: () => copy, configurable: true });
});
window.open = () => null;
window.print = () => {};
BroadcastChannel.prototype.postMessage = () => {};
